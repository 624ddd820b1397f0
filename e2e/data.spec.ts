import { generateFromId } from '../src/generator/generate';
import { expectAccessible } from './support/access';
import { readStorage } from './support/storage-dump';
import { expect, test } from './support/test';
import { api, button, region, visit } from './support/workbench';

test.use({ holdsEditor: true });

const entry = (page, name) => page.getByRole('navigation', { name: 'Datasets' }).getByRole('link', { name });
const stored = async (page) => (await readStorage(page)).stores.datasets.rows;

async function openTab(page, name) {
  await page.getByRole('tab', { name }).click();
  return page.getByRole('tabpanel', { name });
}

test('a dataset shows its chart, coverage, gaps, splits, source and licence', async ({ page }) => {
  await visit(page, './#/data/us-tech');
  await expect(region(page, 'Chart')).toContainText('USD · 3,270 bars · 2 to a candle');
  await expect(region(page, 'Source and notes')).toContainText(/Quandl WIKI.*BSD-3-Clause/);
  await expect(page.getByRole('row', { name: /^FB/ })).toContainText('18 May 2012');
  await expect((await openTab(page, 'Splits')).getByRole('row', { name: /^AAPL 21 Jun 2000/ })).toContainText(
    '2 for 1',
  );

  const longest = (await openTab(page, 'Gaps')).getByRole('row').nth(1);
  await expect(longest).toContainText(/Every symbol10 Sep 2001.*17 Sep 2001/);
  await button(longest, 'Show').click();
  await expect(page.getByLabel('First day')).toHaveValue('2001-08-11');
  await expect(region(page, 'Chart')).not.toContainText('to a candle');

  await visit(page, './#/data/nothing');
  await expect(page.getByRole('alert')).toContainText('There is no dataset "nothing"');
});

test('a recipe makes the market that Node makes, with its noise on view', async ({ page }) => {
  await visit(page, './#/data');
  await button(page, 'Generate').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Venue').selectOption('China A-shares');
  await dialog.getByLabel('Interval').selectOption('1 minute');
  await dialog.getByLabel('Symbols').fill('100');
  await expect(dialog.getByRole('alert')).toContainText('6,048,000 bars, and the limit is 2,000,000');
  await dialog.getByLabel('Symbols').fill('2');
  await dialog.getByLabel('Trading days').fill('10');
  await button(dialog, 'Generate').click();

  const id = 'gen1-cn-a-shares-1m-2x10-mixed-c40-normal-s1';
  await expect(page).toHaveURL(new RegExp(`#/data/${id}$`));
  await expect(region(page, 'Dataset').getByText('generated')).toBeVisible();
  await expect(region(page, 'Chart')).toContainText('CNY · time zone Beijing · 2,400 bars');
  expect(await stored(page)).toMatchObject([{ id, hash: generateFromId(id).hash }]);

  const noise = (await openTab(page, 'News')).getByRole('cell', { name: 'noise', exact: true });
  await expect(page.getByRole('cell', { name: 'macro' }).first()).toBeVisible();
  await expect(noise).toHaveCount(0);
  await page.getByLabel('Reveal the noise').check();
  await expect(noise.first()).toBeVisible();
});

test('a deleted dataset stays away until it is used again', async ({ page }) => {
  await visit(page, './#/data/gen-crash');
  const { id } = await api(page, 'generate', { symbols: 2, days: 40 });
  await api(page, 'run', { dataset: 'gen-crash', window: 'short', agent: { kind: 'buy-and-hold' } });
  const deleteIt = async (name, warning) => {
    await entry(page, name).click();
    await expect(region(page, 'Dataset')).toContainText(name);
    await button(page, 'Delete').click();
    await expect(page.getByRole('dialog')).toContainText(warning);
    await expectAccessible(page);
    await button(page.getByRole('dialog'), 'Delete').click();
  };

  await page.reload();
  await deleteIt('Mixed market', 'No saved run uses it');
  await expect(entry(page, 'Mixed market')).toHaveCount(0);
  await deleteIt('Generated crash', '1 saved run uses it');
  await expect(entry(page, 'Generated crash')).toContainText('not stored');
  await page.reload();
  await expect(region(page, 'Chart')).toContainText('126 bars');
  expect(await stored(page)).toEqual([]);

  await visit(page, `./#/data/${id}`);
  await expect(region(page, 'Chart')).toContainText('40 bars');
  await button(page, 'Use on the workbench').click();
  await expect(page).toHaveURL(/#\/workbench$/);
  await expect.poll(async () => (await stored(page)).map((row) => row.id)).toEqual([id]);
});

test('chosen or dropped files open the import dialog, where storage cannot be measured too', async ({
  page,
}) => {
  await page.addInitScript(() => Object.defineProperty(navigator, 'storage', { value: undefined }));
  await visit(page, './#/data');
  await expect(region(page, 'Storage')).toContainText('does not say how much room is left');
  const csv = 'date,open,high,low,close,volume\n2020-01-02,1,1,1,1,1\n';
  await page
    .getByLabel('Files to import')
    .setInputFiles({ name: 'a.csv', mimeType: 'text/csv', buffer: Buffer.from(csv) });
  await button(page.getByRole('dialog'), 'Close').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);

  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], 'b.csv'));
    return transfer;
  }, csv);
  await region(page, 'Chart').dispatchEvent('drop', { dataTransfer });
  await expect(page.getByRole('dialog')).toBeVisible();
});
