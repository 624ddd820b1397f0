import { expect, test } from './support/test';
import { api, button, openRun, region, stepTitle, visit } from './support/workbench';

test.use({ holdsEditor: true });

const cursor = (page, name) => page.getByRole('slider', { name, exact: true });
const expectReading = (slider, text) => expect(slider).toHaveAttribute('aria-valuetext', text);

/** Prices stand at 100 for two days, then at 110, and end at 120. */
function importSteps(page, days) {
  return page.evaluate(async (days) => {
    const rows = Array.from({ length: days }, (_, day) => {
      const price = day < 2 ? 100 : day < days - 1 ? 110 : 120;
      const date = new Date(Date.UTC(2024, 0, 1 + day)).toISOString().slice(0, 10);
      return [date, price, price + 2, price - 1, price, 5e6].join();
    });
    const file = new File([['date,open,high,low,close,volume', ...rows].join('\n')], 'X.csv');
    return (await tapebench.importFiles([file], { venue: 'crypto-spot' })).id;
  }, days);
}

test('charts are read by keys, and candles zoomed', async ({ page }) => {
  await visit(page, './#/runs');
  const dataset = await importSteps(page, 100);
  const spec = { dataset, costs: {}, agent: { kind: 'buy-and-hold' } };
  const { id } = await api(page, 'run', spec);
  const { keyboard } = page;

  await openRun(page, id);
  const candles = cursor(page, 'Candles and returns');
  await candles.press('Home');
  await keyboard.press('ArrowRight');
  await keyboard.press('ArrowRight');
  await expect(stepTitle(page)).toHaveText('Step 3');
  await expectReading(
    candles,
    /^3 Jan 2024; X; open 110.00; high 112.00; low 109.00; close 110.00; volume 5M; agent \+10.00%/,
  );
  await expect(candles).toContainText('agent +10.00%');
  const barWidth = () => page.locator('.step-band').evaluate((band) => band.offsetWidth);
  const whole = await barWidth();
  await keyboard.press('+');
  await expect.poll(barWidth).toBeGreaterThan(1.8 * whole);
  // Half of the 101 places are in view, and a tenth of those is six bars.
  await keyboard.press('PageDown');
  await expect(stepTitle(page)).toHaveText('Step 9');
  await keyboard.press('End');
  await expectReading(candles, /^9 Apr 2024;.*agent \+20.00%/);
  await expect(page.locator('.step-band')).toBeVisible();
  await keyboard.press('0');
  await expect.poll(barWidth).toBe(whole);
  await keyboard.press('Tab');
  await expect(candles).toBeEmpty();

  await page.goto(`./#/lab/${id}`);
  const layers = cursor(page, 'Returns as each cost is added');
  await layers.press('ArrowLeft');
  await expectReading(layers, /^8 Apr 2024; No costs \+10.00%/);

  await page.goto(`./#/data/${dataset}`);
  const bars = cursor(page, 'Candles');
  await bars.press('PageUp');
  await expectReading(bars, /^30 Mar 2024; open 110.00/);
  await keyboard.press('Home');
  await expectReading(bars, /^1 Jan 2024; open 100.00/);
  await keyboard.press('+');
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  // A tenth of the 50 bars now in view.
  await keyboard.press('PageDown');
  await expectReading(bars, /^6 Jan 2024/);

  const idle = await api(page, 'run', { ...spec, agent: { kind: 'monthly' } });
  await page.goto(`./#/compare/${id},${idle.id}`);
  const equity = cursor(page, 'Equity, over time');
  await equity.press('ArrowLeft');
  await expectReading(equity, /^8 Apr 2024;.*: \+10.00%/);
  await expect(region(page, 'Equity').locator('g[stroke-dasharray="3 3"] line')).toHaveCount(1);

  const undrawn = region(page, 'Leaderboard').getByRole('table').getByRole('checkbox', { checked: false });
  for (let lines = 3; lines < 8; lines++) await undrawn.first().click();
  const drawdown = cursor(page, 'Drawdown, over time');
  await drawdown.focus();
  await expect(drawdown.locator('.swatch')).toHaveCount(8);
  const [plot, reading] = [await drawdown.boundingBox(), await drawdown.locator('p').boundingBox()];
  expect(reading.y + reading.height - plot.y).toBeLessThan(plot.height / 10);
});

test('? lists the hints that a pointer would show, of the screen or of its dialog', async ({ page }) => {
  await visit(page, './#/runs');
  await openRun(page, (await api(page, 'run', { agent: { kind: 'momentum' } })).id);
  await expect(region(page, 'Timeline').getByRole('slider')).toBeVisible();
  await expect(page.getByLabel('Benchmark', { exact: true })).toBeVisible();
  const help = page.getByRole('dialog', { name: 'Keys and hints' });
  await page.keyboard.press('?');
  await expect(help).toContainText('scripted agentFixed rules make its decisions, not a language model.');
  await expect(help).toContainText('Sandbox exchangeMarket, limit and stop orders');
  await expect(help).toContainText('Switch to the light theme');
  await page.keyboard.press('End');
  await expect(help.getByText('Switch to the light theme')).toBeInViewport();
  await page.keyboard.press('Escape');

  await button(page, 'More settings').press('Enter');
  const settings = page.getByRole('dialog', { name: 'Settings' });
  await button(settings, 'Close').press('?');
  await expect(help).toContainText('Close a dialog');
  await expect(help).not.toContainText('Fixed rules');
  await page.keyboard.press('Escape');
  await expect(button(settings, 'Close')).toBeFocused();
  await page.keyboard.press('Escape');

  await page.getByRole('link', { name: 'Runs', exact: true }).click();
  await button(page, 'Rename').click();
  await page.keyboard.type('Why?\n');
  await expect(page.getByRole('link', { name: 'Why?' })).toBeVisible();
});
