import { gate, HOLD } from './stand-in/server';
import { downloaded } from './support/sharing';
import { expect, test } from './support/test';
import {
  api,
  button,
  expectStatus,
  figure,
  goToStep,
  openRun,
  region,
  setUpModelRun,
  stepTitle,
  visit,
} from './support/workbench';

test.use({ holdsEditor: true });

const buyIbm = (quantity) =>
  JSON.stringify({ action: 'buy', symbol: 'IBM', quantity, reason: 'A rebound is due.' });
const cents = (text) => Math.round(Number(/\$([\d,.]+)$/.exec(text)[1].replaceAll(',', '')) * 100);

test('a step shows what was seen, the reasoning as it streams, each attempt and the raw call', async ({
  page,
  standIn,
}) => {
  const { hold, release } = gate();
  const replies = [
    { reasoning: 'Three down days on falling volume.', text: buyIbm(1400), hold },
    { text: `\`\`\`json\n${buyIbm(700)}\n\`\`\``, usage: { input: 1234, cached: 0, output: 56 } },
    'Let me think.',
    'Still thinking.',
    'No idea.',
  ];
  standIn.answer = ({ number }) => replies[number] ?? HOLD;
  await setUpModelRun(page, standIn);
  await button(page, 'Run').click();
  await expect(region(page, 'Live reply')).toContainText('Deciding step 1');
  await expect(region(page, 'Live reply')).toContainText('Three down days on falling volume.');
  release();
  await expectStatus(page, 'finished');

  await goToStep(page, 1);
  await expect(region(page, 'Reasoning')).toContainText('Three down days');
  await expect(region(page, 'Attempt 1')).toContainText(
    /rejected: beyond its means.*buy 1,400 IBM market.*buying power is \$100,000.00.*arithmetic error/,
  );
  await expect(region(page, 'Attempt 2')).toContainText(
    /accepted.*A rebound is due.*1,234 tokens in, 56 out · [\d.]+ m?s/s,
  );
  await expect(region(page, 'Order 1')).toContainText(/filled.*Bought 700 at 122\.\d+ over \d levels/);
  await region(page, 'What the agent saw').getByRole('button').click();
  await expect(region(page, 'What the agent saw').locator('pre').last()).toHaveText(
    standIn.calls[0].messages[1].content,
  );
  const raw = region(page, 'Raw request and reply');
  await raw.getByRole('button').click();
  await expect(raw.locator('pre')).toHaveCount(4);
  expect(JSON.parse(await raw.locator('pre').nth(2).textContent())).toEqual(standIn.calls[1].body);
  await expect(raw.locator('pre').nth(3)).toContainText('data: [DONE]');

  await page.keyboard.press('ArrowRight');
  await expect(region(page, 'Inspector')).toContainText('This step failed.');
  await expect(region(page, 'Attempt 3')).toContainText(
    /rejected: unusable.*No idea\..*holds no JSON.*schema error/,
  );
  expect(
    await page.locator('.track i').evaluateAll((ticks) => ticks.map((tick) => tick.dataset.mark)),
  ).toEqual(['corrected', 'failed', 'decided', 'decided']);
});

test('the book shows the levels that an order took, and its costs add up', async ({ page }) => {
  await visit(page);
  const orders = [
    { step: 0, action: 'buy', symbol: 'IBM', quantity: 60_000 },
    { step: 0, action: 'sell', symbol: 'IBM', quantity: 50_000, order_type: 'limit', limit_price: 150 },
  ];
  const { id, costs } = await api(page, 'run', {
    start: '2008-09-02',
    end: '2008-09-02',
    cash: 1e7,
    agent: { kind: 'orders', orders },
  });
  await openRun(page, id);

  const book = region(page, 'Order book');
  await expect(book).toContainText(/modelled.*buy 60,000 IBM/);
  await expect(book.locator('.ask[data-taken]')).toHaveCount(5);
  await expect(book.locator('.bid[data-taken]')).toHaveCount(0);
  const fromLevels = (await book.locator('.ask > :last-child').allTextContents()).map((text) =>
    Number(text.split(' ')[0].replace(',', '')),
  );
  const past = Number(/([\d,]+) went past/.exec(await book.innerText())[1].replace(',', ''));
  expect(fromLevels.reduce((sum, size) => sum + size) + past).toBe(60_000);

  const account = region(page, 'Account');
  const [fees, spread, depth, impact, total] = (await account.getByRole('row').allTextContents()).map(cents);
  expect(fees).toBe(30_000);
  expect([spread, depth, impact]).toEqual(
    [costs.spread, costs.depth, costs.impact].map((cost) => Math.round(cost * 100)),
  );
  expect(Math.min(spread, depth, impact)).toBeGreaterThan(0);
  expect(fees + spread + depth + impact).toBe(total);
  expect(cents(await figure(page, 'Trading costs').textContent())).toBe(total);

  await account.getByRole('tab', { name: 'Positions' }).click();
  // 60,000 × the close of 118.41
  await expect(account).toContainText('IBM60,000$7,104,600.00');
  await account.getByRole('tab', { name: 'Orders' }).click();
  await expect(account).toContainText('sell 50,000 IBM limit 150.00');
});

/** Where the chart has painted a colour: the mean x of those pixels in one pane, or null. */
function paintedAt(page, pane, [red, green, blue]) {
  return page
    .locator('.chart-canvas tr')
    .nth(pane * 2)
    .locator('td:nth-child(2) canvas')
    .first()
    .evaluate(
      (canvas, colour) => {
        const { width, height } = canvas;
        const seen = new OffscreenCanvas(width, height).getContext('2d');
        seen.fillStyle = getComputedStyle(canvas).getPropertyValue('--panel');
        seen.fillRect(0, 0, width, height);
        seen.drawImage(canvas, 0, 0);
        const { data } = seen.getImageData(0, 0, width, height);
        const xs = [];
        for (let i = 0; i < data.length; i += 4) {
          if (colour.every((value, channel) => Math.abs(data[i + channel] - value) < 6))
            xs.push((i / 4) % width);
        }
        return xs.length > 0 ? xs.reduce((sum, x) => sum + x) / xs.length : null;
      },
      [red, green, blue],
    );
}

function coloursOf(page, image) {
  return page.evaluate(async (encoded) => {
    const bitmap = await createImageBitmap(
      new Blob([Uint8Array.from(atob(encoded), (one) => one.charCodeAt(0))]),
    );
    const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
    context.drawImage(bitmap, 0, 0);
    const pixels = new Uint32Array(context.getImageData(0, 0, bitmap.width, bitmap.height).data.buffer);
    return [...new Set(pixels)].map((pixel) => [pixel & 255, (pixel >> 8) & 255, (pixel >> 16) & 255].join());
  }, image.toString('base64'));
}

test('chart, timeline, book and inspector share one step', async ({ page }) => {
  await visit(page);
  const orders = [
    { step: 3, action: 'buy', symbol: 'AAPL', quantity: 100 },
    { step: 9, action: 'sell', symbol: 'AAPL', quantity: 100 },
  ];
  const { id } = await api(page, 'run', {
    start: '2008-09-02',
    end: '2008-09-30',
    agent: { kind: 'orders', orders },
  });
  await openRun(page, id);
  const slider = page.getByRole('slider', { name: 'Selected step' });
  await expect(stepTitle(page)).toHaveText('Step 21');

  // Candles, volume (a quarter of red over the panel) and both markers above; three curves below.
  const [blue, amber, red, volume, violet, grey] = [
    [110, 155, 255],
    [233, 176, 77],
    [246, 112, 123],
    [77, 48, 57],
    [178, 141, 255],
    [147, 157, 176],
  ];
  for (const colour of [blue, amber, red, volume])
    await expect.poll(() => paintedAt(page, 0, colour)).not.toBeNull();
  for (const colour of [blue, violet, grey])
    await expect.poll(() => paintedAt(page, 1, colour)).not.toBeNull();

  await page.locator('.chart-canvas').click({ position: { x: await paintedAt(page, 0, blue), y: 30 } });
  await expect(stepTitle(page)).toHaveText('Step 4');
  await expect(slider).toHaveAttribute('aria-valuenow', '4');
  await expect(region(page, 'Order book')).toContainText('quote 158.59');
  await expect(region(page, 'Account')).toContainText('Buy 100 AAPL');
  const band = () =>
    page.locator('.step-band').evaluate((one) => [one.offsetLeft, one.offsetLeft + one.offsetWidth]);
  const shadesMarker = async () => {
    const [[left, right], marker] = [await band(), await paintedAt(page, 0, blue)];
    return left < marker && marker < right;
  };
  await expect.poll(shadesMarker).toBe(true);
  await expect(region(page, 'Chart').getByText('Buy 100')).toBeVisible();
  // In colours that nothing else has, they are found in the saved image.
  await page.addStyleTag({ content: '.step-band { background: #f0f } .step-caption { background: #0f0 }' });
  const image = await downloaded(page, page.getByRole('button', { name: 'Save as PNG' }));
  expect(await coloursOf(page, image)).toEqual(expect.arrayContaining(['255,0,255', '0,255,0']));
  await page.locator('.chart-canvas').hover();
  const before = await band();
  await page.mouse.wheel(60, 0);
  await expect.poll(band).not.toEqual(before);
  await expect.poll(shadesMarker).toBe(true);

  await page.keyboard.press('ArrowLeft');
  await expect(region(page, 'Inspector')).toContainText('Step 34 Sep 2008');
  await expect(region(page, 'Order book')).toContainText('quote 165.86');
  await page.keyboard.press('Shift+ArrowRight');
  await page.keyboard.press('Shift+ArrowRight');
  await expect(region(page, 'Account')).toContainText('Sell 100 AAPL');

  await slider.click({ position: { x: 3, y: 10 } });
  await expect(stepTitle(page)).toHaveText('Step 1');
  await button(page, 'Play back').click();
  await expect(stepTitle(page)).toHaveText('Step 21');
});

test('a split and a dividend are shown as what they are', async ({ page }) => {
  await visit(page);
  const orders = ['MSFT', 'AAPL'].map((symbol) => ({ step: 0, action: 'buy', symbol, quantity: 100 }));
  const { id } = await api(page, 'run', {
    start: '2004-11-12',
    end: '2005-02-28',
    agent: { kind: 'orders', orders },
  });
  await openRun(page, id);
  await expect(region(page, 'Before the open')).toContainText(
    'AAPL split 2 for 1 at this open. The position is now 200 shares',
  );
  await button(region(page, 'Chart'), 'AAPL').click();
  await expect(region(page, 'Chart')).toContainText('split-adjusted');
  await goToStep(page, 2);
  await expect(region(page, 'Before the open')).toContainText(
    /dividend of \$3.08 a share.*received \$308.00/,
  );
});
