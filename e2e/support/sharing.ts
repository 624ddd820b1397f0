import { readFile } from 'node:fs/promises';
import { button } from './workbench';

/** Presses a button that makes a link, and gives the link's part from the #. */
export async function copyLink(page, name) {
  await button(page, name).click();
  const dialog = page.getByRole('dialog', { name: /^(Link copied|Copy this link)$/ });
  const { hash } = new URL(await dialog.getByLabel('Link', { exact: true }).inputValue());
  await button(dialog, 'Close').click();
  return hash;
}

export function exportedText(page, id) {
  return page.evaluate(async (run) => (await window.tapebench.exportRun(run)).text(), id);
}

export async function downloaded(page, control) {
  const [download] = await Promise.all([page.waitForEvent('download'), control.click()]);
  return readFile(await download.path());
}

/** The lines of the CSV whose title starts so. */
export async function csvLines(page, title) {
  const file = await downloaded(page, page.getByRole('button', { name: `Save as CSV: ${title}` }));
  return file.toString().slice(1).split('\r\n');
}

/** Leaves the site and wipes all that it stored, so that the next visit is a stranger's. */
export async function forgetEverything(page) {
  const { origin } = new URL(page.url());
  await page.goto('about:blank');
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Storage.clearDataForOrigin', { origin, storageTypes: 'all' });
}

/** Four days of X at 10, 12, 9 and 15. */
export async function importOwnData(page) {
  const rows = [10, 12, 9, 15].map(
    (price, day) => `2024-01-${16 + day},${price},${price},${price},${price},1000000`,
  );
  const csv = ['Date,Open,High,Low,Close,Volume', ...rows].join('\n');
  const { id } = await page.evaluate(
    (text) => window.tapebench.importFiles([new File([text], 'X.csv')]),
    csv,
  );
  return { dataset: id, cash: 1000, costs: 'none' };
}
