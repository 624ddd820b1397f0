import { expect, test } from './support/test';
import { api, openRun, region, stepTitle, visit } from './support/workbench';

test.use({ holdsEditor: true });

test('the chart of a long run turns its pages under the pointer, and keeps its zoom', async ({ page }) => {
  await visit(page, './#/runs');
  const dataset = await page.evaluate(async () => {
    const rows = Array.from({ length: 6500 }, (_, hour) => {
      const price = 100 + 10 * Math.sin(hour / 3);
      return [
        new Date(Date.UTC(2024, 0, 1, hour)).toISOString(),
        price,
        price + 1,
        price - 1,
        price,
        1e6,
      ].join();
    });
    const file = new File([['time,open,high,low,close,volume', ...rows].join('\n')], 'X.csv');
    return (await tapebench.importFiles([file], { venue: 'crypto-spot' })).id;
  });
  await openRun(page, (await api(page, 'run', { dataset, agent: { kind: 'momentum' } })).id);
  const chart = region(page, 'Chart');
  const slider = page.getByRole('slider', { name: 'Selected step' });
  await expect(chart).toContainText(/Steps 5,001 to 6,500.*Too many trades to mark/);

  // The chart library throws if its crosshair is left on bars that have moved, which fails any test.
  await page.locator('.chart-canvas').hover({ position: { x: 300, y: 60 } });
  await slider.press('Home');
  await expect(chart).toContainText(/Steps 1 to 2,000.*Too many trades to mark/);
  // Each turn of the wheel takes off a tenth.
  for (let turn = 0; turn < 25; turn++) await page.mouse.wheel(0, -120);
  await expect(chart).not.toContainText('Too many trades to mark');

  await slider.press('End');
  await expect(stepTitle(page)).toHaveText('Step 6,500');
  await expect(chart).toContainText('Steps 5,001 to 6,500');
  // Zoomed out, the last step is shaded by a sliver at the right edge; zoomed in, it is brought to the middle.
  const { width } = await page.locator('.chart-canvas').boundingBox();
  const place = () => page.locator('.step-band').evaluate((band) => band.offsetLeft);
  await expect.poll(async () => Math.abs((await place()) / width - 0.45)).toBeLessThan(0.15);
  await expect(chart).not.toContainText('Too many trades to mark');

  await chart.getByRole('slider').press('0');
  await expect(chart).toContainText('Too many trades to mark');
  for (let press = 0; press < 4; press++) await page.keyboard.press('+', { delay: 50 });
  await expect(chart).not.toContainText('Too many trades to mark');
});
