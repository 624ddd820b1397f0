import { startFeeds } from './stand-in/feeds';
import { expectAccessible } from './support/access';
import { readStorage } from './support/storage-dump';
import { test as base, expect } from './support/test';
import { api, button, region, visit } from './support/workbench';

// The page's clock decides which bars have ended, and the stand-in's which exist.
const test = base.extend({
  holdsEditor: true,
  feeds: async ({ page }, use) => {
    let now;
    const feeds = await startFeeds({ now: () => now });
    feeds.setClock = (time) => {
      now = Date.parse(time);
      return page.clock.setFixedTime(now);
    };
    await use(feeds);
    await feeds.close();
  },
});

test('history is downloaded through faults that are named, and extended without changing a run', async ({
  page,
  feeds,
}) => {
  await feeds.setClock('2025-03-05T12:30Z');
  await visit(page, './#/data');
  for (const feed of ['hyperliquid', 'binance', 'alpaca', 'alpha-vantage'])
    await api(page, 'connectFeed', { feed, baseUrl: feeds.url });
  const dialog = page.getByRole('dialog');
  const own = async () =>
    (await api(page, 'datasets')).filter(({ download, origin }) => download && origin === 'imported');

  await button(page, 'Download').click();
  await dialog.getByLabel('Feed').selectOption('Binance');
  await dialog.getByLabel('Symbols').fill('btcusdt ethusdt');
  await dialog.getByLabel('From').fill('2025-03-01');
  feeds.cors = false;
  await button(dialog, 'Download').click();
  await expect(dialog.getByRole('alert')).toContainText("blocks calls from this page's origin");
  feeds.cors = true;

  await dialog.getByLabel('Feed').selectOption('Alpha Vantage');
  await dialog.getByLabel('Alpha Vantage API key').fill(feeds.apiKey);
  feeds.callsLeft = 0;
  await button(dialog, 'Download').click();
  await expect(dialog.getByRole('alert')).toContainText(/quota.*your API key as \[key\]/);
  expect(JSON.stringify(await readStorage(page))).not.toContain(feeds.apiKey);
  const elsewhere = { feed: 'alpha-vantage', symbols: ['AAPL'], interval: '1d', start: '2025-03-01' };
  await expect(api(page, 'download', { ...elsewhere, baseUrl: `${feeds.url}/other` })).rejects.toThrow(
    'needs an API key',
  );
  expect(await own()).toEqual([]);

  await dialog.getByLabel('Feed').selectOption('Binance');
  await dialog.getByLabel('Interval').selectOption('1 hour');
  // The retry is held back until the wait has been seen.
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  feeds.requests.length = 0;
  feeds.pageSize = 50;
  feeds.failNext(1, { retryAfter: 0.2 });
  feeds.answer = () => held;
  await button(dialog, 'Download').click();
  await expect(dialog.getByRole('status')).toHaveText('Binance answered with a rate limit.');
  await expect.poll(() => feeds.requests.length).toBe(2);
  feeds.dropNext();
  release();
  // Four days and twelve hours of each: the bar of 12:00 is still forming.
  await expect(region(page, 'Dataset')).toContainText(/BTCUSDT, ETHUSDT.*downloaded.*Bars216/);
  expect(feeds.requests.map(({ status }) => status).slice(0, 5)).toEqual([429, 200, 0, 200, 200]);
  const [{ id }] = await own();
  const bars = await api(page, 'bars', id, 'BTCUSDT');
  expect(bars.at(-1)).toMatchObject({ time: Date.parse('2025-03-05T11:00Z'), open: 60_396, close: 60_432 });

  await button(page, 'Choose a model').click();
  const listed = dialog.getByRole('combobox', { name: 'Model' });
  await listed.selectOption('gpt-4o');
  await expect(dialog).toContainText('Cut-off 2023-09');
  await listed.selectOption('Type another name…');
  await dialog.getByLabel('Model').fill('a-new-model');
  const entry = page.getByRole('link', { name: /BTCUSDT/, includeHidden: true });
  await expect(entry).toContainText('cut-off unknown');
  for (const [cutoff, age] of [
    ['2025-03', /B\s*historical$/],
    ['2025-03-02', /B\s*partly forward$/],
    ['2025-02', /B\s*forward$/],
  ]) {
    await dialog.getByLabel('Cut-off').fill(cutoff);
    await expect(entry).toHaveText(age);
  }
  await button(dialog, 'Done').click();

  const extend = async (outcome) => {
    await button(page, 'Extend to today').click();
    await button(dialog, 'Extend').click();
    await expect(dialog.getByRole('status')).toContainText(outcome);
    await expectAccessible(page);
    await page.keyboard.press('Enter');
  };
  await extend('Nothing new');
  const run = await api(page, 'run', { dataset: id, agent: { kind: 'buy-and-hold' } });
  await feeds.setClock('2025-03-06T12:30Z');
  feeds.requests.length = 0;
  await extend('Added 48 bars. The shorter dataset is kept');
  expect(Number(feeds.requests[0].query.startTime)).toBe(bars.at(-1).time);
  await feeds.setClock('2025-03-07T12:30Z');
  await extend('Added 48 bars. Nothing used the shorter dataset');
  await expect(region(page, 'Dataset')).toContainText('Bars312');
  expect((await own()).map(({ last }) => last)).toEqual(['2025-03-05', '2025-03-07']);
  expect(await api(page, 'bars', id, 'BTCUSDT')).toEqual(bars);
  expect(await api(page, 'result', run.id)).toEqual(run);

  await api(page, 'connectFeed', feeds.access('alpaca'));
  await button(page, 'Download').click();
  await dialog.getByLabel('Feed').selectOption('Alpaca');
  await dialog.getByRole('textbox', { name: 'Symbols' }).fill('AAPL NOPE');
  await dialog.getByLabel('From').fill('2025-03-01');
  // The worker keeps the real clock, and would ask for today's last minutes, which the free plan refuses.
  await dialog.getByLabel('To', { exact: true }).fill('2025-03-05');
  await button(dialog, 'Download').click();
  await expect(page.getByRole('dialog', { name: 'Downloaded' })).toContainText('1 symbol');
  await expectAccessible(page);
});
