import { expectAccessible } from './support/access';
import { expect, test } from './support/test';
import { api, button, figure, goToStep, openRun, region, visit } from './support/workbench';

test.use({ holdsEditor: true, holdsLuck: false });

test('a run is placed among random traders, but not while its end is hidden', async ({ page }) => {
  await visit(page);
  const { id, metrics } = await api(page, 'run', { agent: { kind: 'momentum' } });
  await openRun(page, id);
  const percentile = figure(page, 'Beats random');
  const legend = region(page, 'Chart').getByRole('listitem').getByText('random', { exact: true });
  await expect(percentile).toHaveText(/^\d+%$/, { timeout: 30_000 });
  await expect(legend).toBeVisible();
  expect((await percentile.boundingBox()).y).toBe((await figure(page, 'Net return').boundingBox()).y);

  const shown = await percentile.textContent();
  await percentile.getByRole('button').press('Enter');
  const dialog = page.getByRole('dialog', { name: 'Luck or skill?' });
  await expect(dialog).toContainText(`This run beats ${shown} of 1,000 random traders.`);
  await expectAccessible(page);
  await expect(dialog.getByRole('row', { name: /^This run/ })).toContainText(
    `${metrics.turnover.toFixed(2)}×`,
  );
  await expect(
    dialog
      .getByRole('img', { name: /^Random traders' returns/ })
      .locator('rect')
      .first(),
  ).toBeAttached();
  await page.keyboard.press('Escape');

  await button(page, 'Play back').click();
  await expect(percentile).toHaveText('–');
  await expect(legend).toBeHidden();
  // Holding it, or stepping by hand, gives nothing away.
  await button(page, 'Hold the playback').click();
  await goToStep(page, 2);
  await expect(region(page, 'Chart')).toContainText('Later steps stay hidden');
  await expect(percentile).toHaveText('–');
  await page.getByRole('slider', { name: 'Selected step' }).press('End');
  await page.keyboard.press('ArrowLeft');
  await expect(legend).toBeVisible();

  await openRun(page, (await api(page, 'run', { agent: { kind: 'buy-and-hold' } })).id);
  await button(page, 'Beats random: all alike').click();
  await expect(dialog).toContainText('cannot be told apart');
  await expect(legend).toBeHidden();
});
