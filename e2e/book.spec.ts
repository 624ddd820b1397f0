import { readFileSync } from 'node:fs';
import { expectAccessible } from './support/access';
import { expect, test } from './support/test';
import { api, button, region, visit } from './support/workbench';

test.use({ holdsEditor: true });

const ladder = (page) => region(page, 'The order meets the modelled book');
const reading = (page, name) => ladder(page).locator(`dt:has-text("${name}") + dd`);
const numberIn = (text) => Number(text.replace(/[^\d.]/g, ''));

test('an order is stepped through the book, and costs what it does in a run', async ({ page }) => {
  await visit(page, './#/book');
  await expect(region(page, 'Result')).toContainText('Buying 86,000 shares of AAPL at once');
  const cost = await reading(page, 'Cost').textContent();
  const { costs } = await api(page, 'run', {
    dataset: 'us-tech',
    start: '2006-08-31',
    end: '2006-08-31',
    cash: 1e7,
    agent: { kind: 'orders', orders: [{ step: 0, action: 'buy', symbol: 'AAPL', quantity: 86_000 }] },
  });
  expect(numberIn(cost)).toBeCloseTo(costs.fees + costs.spread + costs.depth + costs.impact, 2);

  await page.keyboard.press('Home');
  await expect(reading(page, 'Filled')).toHaveText('0');
  await page.keyboard.press('ArrowRight');
  await expect(reading(page, 'Average price')).toHaveText('67.29');
  await expect(ladder(page).locator('svg text', { hasText: 'taken' })).toHaveCount(1);
  for (const key of ['End', 'ArrowLeft', 'ArrowLeft']) await page.keyboard.press(key);
  await expect(reading(page, 'Cost')).not.toHaveText(cost);
  await button(page, 'Play').click();
  await expect(reading(page, 'Cost')).toHaveText(cost);

  await page.getByRole('slider', { name: 'Size' }).press('Home');
  await expect(region(page, 'Result')).toContainText('It stays at the best price');

  await expect(button(page, 'Present')).toBeInViewport({ ratio: 1 });
  await button(page, 'Present').click();
  await button(page, 'Waiting').click();
  await expect(region(page, 'Market against limit').getByText('Usual swing')).toHaveCSS('font-size', '17px');
  await page.keyboard.press('Escape');
  await page.setViewportSize({ width: 360, height: 640 });
  await expect(page.getByRole('slider', { name: 'Size' })).toBeInViewport({ ratio: 1 });
});

test('a limit order on another venue is exported, and shared by link', async ({ page, context }) => {
  await page.emulateMedia({ colorScheme: 'light', reducedMotion: 'reduce' });
  await visit(page, './#/book');
  await page.getByLabel('Market', { exact: true }).selectOption('gen-a-shares');
  await button(page, 'Sell').click();
  await button(page, 'Limit').click();
  await expect(region(page, 'Result')).toContainText(/Selling [\d,]+00 shares .* fills nothing/);
  await expect(region(page, 'Market against limit')).toContainText('¥');
  const verdict = await region(page, 'Result').textContent();
  await expectAccessible(page, 'html');

  const saved = async (name) => {
    const [download] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
    return readFileSync(await download.path());
  };
  const rows = String(await saved('Save as CSV: One order against slices')).split('\r\n');
  const cents = rows.slice(1).map((row) => Math.round(Number(row.split(',')[2]) * 100));
  expect(cents).toHaveLength(6);
  expect(cents.pop()).toBe(cents.reduce((sum, part) => sum + part));
  expect(String((await saved('Save as PNG: The order meets the modelled book')).subarray(1, 4))).toBe('PNG');

  await button(page, 'Copy link').click();
  await expect(page.getByRole('dialog')).toContainText('opens only on this computer');
  await expectAccessible(page);
  const other = await context.newPage();
  await other.goto(await page.getByRole('textbox', { name: 'Link' }).inputValue());
  await expect(region(other, 'Result')).toHaveText(verdict);

  await other.getByLabel('Date').fill('1999-01-04');
  await expect(other.getByRole('alert')).toContainText('has no bar at 1999-01-04. Its bars run from');
  await other.getByRole('slider', { name: 'Moment' }).press('End');
  await expect(region(other, 'Result')).toContainText('The data ends with this bar');
});
