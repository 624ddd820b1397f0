import { hasUpstream } from '../src/testing/upstream';
import { downloaded } from './support/sharing';
import { expect, test } from './support/test';
import {
  api,
  button,
  connectByScript,
  expectStatus,
  figure,
  modelSpec,
  openRun,
  region,
  visit,
} from './support/workbench';

test.use({ holdsEditor: true });

const slider = (page, name) => page.getByRole('slider', { name });
const waterfall = (page) => region(page, 'Where the return went').getByRole('img');

const download = (page, name) => downloaded(page, button(page, name));

/** Buys 100 AAPL with nearly all its cash, and sells them two days later for less. */
async function modelRun(page, standIn) {
  const order = (action) =>
    JSON.stringify({ action, symbol: 'AAPL', quantity: 100, reason: 'A secret reason.' });
  standIn.answer = ({ number }) => [order('buy'), '[]', order('sell')][number] ?? '[]';
  await visit(page);
  await connectByScript(page, standIn);
  return api(
    page,
    'run',
    modelSpec({ price: { input: 1000, output: 2000 } }, { costs: 'none', cash: 17_300 }),
  );
}

test('sliders reprice a run with no model call, and its link shows the same in a clean profile', async ({
  page,
  browser,
  standIn,
}) => {
  const run = await modelRun(page, standIn);
  const [bought, sold] = run.fills.map(({ price }) => price * 100);
  await openRun(page, run.id);
  await page.getByRole('link', { name: 'Reprice' }).click();
  await expect(region(page, 'Controls')).toContainText(
    /decisions are frozen.*2 orders.*Every order still fits/,
  );
  // Four calls of 1,000 tokens in and 50 out.
  await expect(waterfall(page)).toHaveAttribute(
    'aria-label',
    new RegExp(`Net −\\$${(bought - sold).toFixed(2)}; Model's bill −\\$4.40`),
  );

  await slider(page, 'Minimum fee').press('End');
  await expect(region(page, 'Controls')).toContainText('2 orders no longer fit');
  await expect(waterfall(page)).toHaveAttribute('aria-label', /Missed fills \$.*Fees −\$200.00/);
  await slider(page, 'Execution delay').press('ArrowRight');
  await expect(waterfall(page)).toHaveAttribute('aria-label', /Delay/);
  await expect(region(page, 'Net return by account size').getByRole('img')).toBeVisible();
  await expect(region(page, 'Net return by cost').getByRole('img')).toBeVisible();
  expect(standIn.calls).toHaveLength(4);

  const rows = String(await download(page, 'Save as CSV: Where the return went'))
    .trim()
    .split('\r\n')
    .slice(1)
    .map((row) => row.split(','));
  const net = rows.findIndex(([name]) => name === 'Net');
  expect(rows.slice(0, net).reduce((sum, [, amount]) => sum + Math.round(amount * 100), 0)).toBe(
    Math.round(rows[net][1] * 100),
  );
  for (const chart of ['Where the return went', 'Equity as each cost is added']) {
    const image = await download(page, `Save as PNG: ${chart}`);
    expect(String(image.subarray(1, 4))).toBe('PNG');
    const colours = await page.evaluate(async (bytes) => {
      const bitmap = await createImageBitmap(
        new Blob([Uint8Array.from(atob(bytes), (byte) => byte.charCodeAt(0))]),
      );
      const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
      context.drawImage(bitmap, 0, 0);
      return new Set(
        new Uint32Array(context.getImageData(0, 100, bitmap.width, bitmap.height - 100).data.buffer),
      ).size;
    }, image.toString('base64'));
    expect(colours).toBeGreaterThan(20);
  }

  await button(page, 'Copy link').click();
  const link = await page.getByLabel('Link', { exact: true }).inputValue();
  await page.keyboard.press('Escape');
  const visitor = await (await browser.newContext()).newPage();
  await visitor.goto(link);
  await expect(region(visitor, 'Result')).toHaveText(await region(page, 'Result').textContent());
  await expect(waterfall(visitor)).toHaveAttribute(
    'aria-label',
    await waterfall(page).getAttribute('aria-label'),
  );
  expect(await api(visitor, 'runs')).toEqual([]);
  await visitor.context().close();

  await button(page, 'Let it decide again on these terms').click();
  await expect(page.getByLabel('Costs', { exact: true })).toHaveValue('own');
  await expect(region(page, 'Set-up')).toContainText('4 calls');
  expect(standIn.calls).toHaveLength(4);
});

test('reprice gives a run back under its own costs, and charges others by hand arithmetic', async ({
  page,
  standIn,
}) => {
  const run = await modelRun(page, standIn);
  expect(await api(page, 'reprice', run.id, 'none')).toMatchObject(run);
  const fees = run.fills.reduce((sum, { price }) => sum + Math.round(price * 10) / 100, 0);
  expect((await api(page, 'reprice', run.id, { commissionBps: 10 })).finalEquity).toBeCloseTo(
    run.finalEquity - fees,
    6,
  );
  await expect(api(page, 'reprice', run.id, 'cheap')).rejects.toThrow('Unknown cost preset');
  expect(await api(page, 'result', run.id)).toEqual(run);
});

test('the lab opens on an example, presents it, and lets it decide again', async ({ page }) => {
  await visit(page, './#/lab');
  await expect(region(page, 'Result')).toContainText(/made \+.*before costs and −.*breaks even at/);
  const [net] = /−[\d.]+%/.exec(await region(page, 'Result').textContent());
  for (const part of [button(page, 'Present'), region(page, 'Controls').getByRole('status')])
    await expect(part).toBeInViewport({ ratio: 1 });
  const cutTitles = await page
    .getByRole('heading')
    .evaluateAll((all) =>
      all.filter((one) => one.scrollWidth > one.clientWidth + 1).map((one) => one.textContent),
    );
  expect(cutTitles).toEqual([]);
  await button(page, 'Present').click();
  await expect(page.getByRole('banner')).toBeHidden();
  await expect(region(page, 'Result').getByText(net)).toHaveCSS('color', 'rgb(240, 147, 43)');
  await page.keyboard.press('Escape');
  await button(page, 'Let it decide again on these terms').click();
  await page.getByLabel('Playback speed').selectOption('Max');
  await expectStatus(page, 'finished');
  await expect(figure(page, 'Net return')).toHaveText(net);
});

test("AI-Trader's models change places as costs rise", async ({ page }) => {
  test.skip(!hasUpstream, "The benchmarks' archives are not on this machine.");
  await visit(page, './#/lab');
  await page.getByLabel('Run', { exact: true }).selectOption({ label: 'All 7 · AI-Trader, SSE-50' });
  const leader = region(page, 'Ranking').getByRole('row').nth(1);
  await expect(leader).toContainText('glm-4.6');
  await expect(region(page, 'Lead')).toContainText(
    'glm-4.6 leads when trading is free, and claude-3.7-sonnet from',
  );
  await slider(page, 'Commission').press('End');
  await expect(leader).toContainText('▲');

  // A separate replay of the ledger gives this, with 5 bp of slippage and the fees unrounded.
  const { id } = (await api(page, 'recordings')).find(
    ({ benchmark, model }) => benchmark === 'ai-trader-cn' && model === 'MiniMax-M2',
  );
  const { finalCash } = await api(page, 'reprice', id, { preset: 'cn-fees-only', spreadBps: 10 });
  expect(finalCash).toBeCloseTo(-855.600466, 3);
});
