import { expectAccessible } from './support/access';
import { expect, test } from './support/test';
import { api, button, visit } from './support/workbench';

test.use({ holdsEditor: true });

const HEADER = 'Date,Open,High,Low,Close,Volume';

async function pick(page, name, content) {
  await visit(page, './#/data');
  await page
    .getByLabel('Files to import')
    .setInputFiles({ name, mimeType: 'text/csv', buffer: Buffer.from(content) });
  return page.getByRole('dialog');
}

const imported = async (page) => (await api(page, 'datasets')).filter(({ origin }) => origin === 'imported');

async function openedDataset(page) {
  await expect(page).toHaveURL(/#\/data\/import-/);
  return page.url().split('/').at(-1);
}

test('a messy file is previewed, corrected, imported and traded', async ({ page }) => {
  const lines = [
    '\ufeffKurse <b>SAP</b>',
    '',
    'DATE;OPEN;HIGH;LOW;Ende',
    '17.01.2024;1.100,00 €;1.210,00 €;1.090,00 €;1.200,00 €',
    ';;;;',
    '16.01.2024;1.010,00 €;1.120,00 €;1.000,00 €;1.100,50 €',
    '15.01.2024;1.000,00 €;1.020,00 €;990,00 €;1.010,00 €',
  ];
  const dialog = await pick(page, 'kurse.csv', Buffer.from(lines.join('\r\n'), 'utf16le'));
  await expect(dialog.getByRole('alert')).toContainText('kurse.csv has no close column');
  await dialog.getByLabel('Column Ende').selectOption('Close');
  await dialog.getByLabel('Symbol', { exact: true }).fill('SAP');
  await expect(dialog).toContainText('1 symbol · 3 bars · 15 Jan 2024 to 17 Jan 2024');
  await expect(dialog.getByLabel('Interval')).toContainText('1 day (detected)');
  await expectAccessible(page);
  await button(dialog, 'Import').click();
  await expect(page.getByRole('dialog', { name: 'Imported' })).toContainText('There is no volume for SAP');
  await expectAccessible(page);
  await button(dialog, 'Open the dataset').click();

  const dataset = await openedDataset(page);
  expect((await api(page, 'bars', dataset, 'SAP')).map(({ close }) => close)).toEqual([1010, 1100.5, 1200]);
  const orders = [{ step: 0, action: 'buy', symbol: 'SAP', quantity: 2 }];
  const result = await api(page, 'run', {
    dataset,
    cash: 10_000,
    costs: 'none',
    agent: { kind: 'orders', orders },
  });
  expect(result.finalEquity).toBe(10_400);
});

test('the dialog asks whether the day or the month comes first', async ({ page }) => {
  const dialog = await pick(page, 'X.csv', `${HEADER}\n01/02/2024,5,6,4,5,10\n02/02/2024,5,6,4,6,10`);
  await expect(dialog.getByRole('alert')).toContainText('X.csv, row 2: the date "01/02/2024" is ambiguous');
  await expect(button(dialog, 'Import')).toBeDisabled();
  await dialog.getByLabel('Order of dates').selectOption('day-first');
  await button(dialog, 'Import').click();
  const bars = await api(page, 'bars', await openedDataset(page), 'X');
  expect(bars.map(({ time }) => time)).toEqual([Date.UTC(2024, 1, 1), Date.UTC(2024, 1, 2)]);
});

test('bad rows are reported, and nothing is stored until the user leaves them out', async ({ page }) => {
  const dialog = await pick(
    page,
    'X.csv',
    `${HEADER}\n2024-01-02,5,6,4,5,10\n\n2024-01-03,5,4,6,5,10\n2024-01-04,5,6,4,<i>,10`,
  );
  await expect(dialog.getByRole('alert')).toContainText('X.csv, row 4: the high, 4, is below the low, 6');
  await expect(dialog.getByRole('alert')).toContainText('X.csv, row 5: the close "<i>" is not a number');
  await expect(button(dialog, 'Import')).toBeDisabled();
  expect(await imported(page)).toEqual([]);
  await dialog.getByLabel('Import without these rows').check();
  await button(dialog, 'Import').click();
  await expect(dialog).toContainText('Skipped 2 bad rows');
  expect(await imported(page)).toMatchObject([{ symbols: ['X'], last: '2024-01-02' }]);
});

test('cancelling ends the worker and stores nothing', async ({ page }) => {
  const rows = Array.from({ length: 200_000 }, (_, minute) => `${1_704_067_200 + minute * 60},5,6,4,5,10`);
  const dialog = await pick(page, 'X.csv', [HEADER, ...rows].join('\n'));
  await expect(dialog).toContainText('200,000 bars');
  const closed = page.waitForEvent('worker').then((worker) => worker.waitForEvent('close'));
  // The page clicks as soon as there is progress: a click from outside might come after the import.
  await button(dialog, 'Cancel').evaluate((cancel) => {
    const watch = new MutationObserver(() => document.querySelector('progress')?.value > 0 && cancel.click());
    watch.observe(document.body, { subtree: true, attributes: true });
  });
  await button(dialog, 'Import').click();
  await closed;
  await expect(dialog).toBeHidden();
  expect(await imported(page)).toEqual([]);
});

test('a script is refused with the cause, can answer it, and gets one dataset for one import', async ({
  page,
}) => {
  await visit(page);
  const importFile = (options) =>
    page.evaluate(
      ([text, given]) => window.tapebench.importFiles([new File([text], 'crossover.csv')], given),
      [`${HEADER}\n01/02/2024,5,6,4,5,10`, options],
    );
  await expect(importFile()).rejects.toThrow(/crossover\.csv, row 2: .* ambiguous.* dateOrder/);
  expect(await imported(page)).toEqual([]);
  const { id, warnings } = await importFile({ dateOrder: 'month-first' });
  expect(warnings).toEqual([]);
  expect((await importFile({ dateOrder: 'month-first' })).id).toBe(id);
  expect(await imported(page)).toMatchObject([
    { id, symbols: ['crossover'], venue: 'us-stocks', first: '2024-01-02' },
  ]);
});
