import { readFileSync, writeFileSync } from 'node:fs';
import { SOURCES } from '../src/benchmarks/sources';
import { PUBLISHED_HASHES } from '../src/importers/benchmarks/published';
import { hasUpstream, upstreamPath } from '../src/testing/upstream';
import { readStorage } from './support/storage-dump';
import { expect, test } from './support/test';
import { api, button, region, visit } from './support/workbench';

test.use({ holdsEditor: true });

const stored = async (page) => (await readStorage(page, ['id', 'hash'])).stores.datasets.rows;

test('a pack is credited, shown without being stored, and stored on first use', async ({ page }) => {
  test.skip(!hasUpstream, "The benchmarks' archives are not on this machine.");
  await visit(page, './#/data');
  await expect(region(page, 'AI-Trader')).toContainText('HKUDS/AI-Trader · MIT');
  const entry = region(page, 'AI-Trader').getByRole('link', { name: 'SSE 50, daily' });
  await entry.click();
  await expect(region(page, 'Chart')).toContainText('30 bars');
  await expect(region(page, 'Source and notes')).toContainText(/Tushare.*belongs to its vendors/);
  expect(await stored(page)).toEqual([]);

  expect(await api(page, 'bars', 'ai-trader-cn', '600519.SH')).toHaveLength(30);
  expect(await stored(page)).toMatchObject([{ id: 'ai-trader-cn', hash: PUBLISHED_HASHES['ai-trader-cn'] }]);
  const credits = await (await page.request.get('packs/CREDITS.txt')).text();
  expect(credits).toMatch(/StockBench.*Apache License.*AI-Trader.*MIT License.*InvestorBench.*MIT License/s);
});

test('dropped archives give the datasets that the build gives', async ({ page }) => {
  test.slow();
  test.skip(!hasUpstream, "The benchmarks' archives are not on this machine.");
  await visit(page, './#/data');
  const files = Object.keys(SOURCES).map((id, at) => {
    const copy = test.info().outputPath(`download (${at}).zip`);
    writeFileSync(copy, readFileSync(upstreamPath(id)));
    return copy;
  });
  await page.getByLabel('Files to import').setInputFiles(files);
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByRole('row', { name: /20 Dow stocks/ })).toContainText('2024-12-13 to 2025-07-31', {
    timeout: 60_000,
  });
  await expect(dialog).toContainText('Apache-2.0 repository');
  await button(dialog, 'Import').click();
  await expect(page).toHaveURL(/#\/data\/stockbench$/, { timeout: 60_000 });
  expect(Object.fromEntries((await stored(page)).map(({ id, hash }) => [id, hash]))).toEqual(
    PUBLISHED_HASHES,
  );
});
