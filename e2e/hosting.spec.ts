import { setTimeout as sleep } from 'node:timers/promises';
import { hasUpstream } from '../src/testing/upstream';
import { gate, HOLD } from './stand-in/server';
import { expectAccessible } from './support/access';
import { isNext, nextVersion } from './support/next-version';
import { hostSite, readBuilt } from './support/static-host';
import { test as base, expect } from './support/test';
import {
  api,
  button,
  connectByScript,
  expectStatus,
  modelSpec,
  openRun,
  region,
  visit,
} from './support/workbench';

/** A host of the test's own, whose `read` can be changed. */
const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  host: async ({}, use) => {
    const host = Object.assign(await hostSite((file) => host.read(file)), { read: readBuilt });
    await use(host);
    host.close();
  },
  baseURL: ({ host }, use) => use(host.url),
});

const CSV = 'Date,Close\n2024-01-15,10\n2024-01-16,11\n';
const SCRIPTED = { start: '2008-09-02', end: '2008-09-30', agent: { kind: 'demo' } };

const go = (page, name) =>
  page.getByRole('navigation', { name: 'Screens' }).getByRole('link', { name }).click();
const chart = (page) => region(page, 'Chart').locator('canvas').first();
const notice = (page) => region(page, 'New version');
const comeBack = (page) => page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
const entryOf = (page) => page.locator('script[src]').first().getAttribute('src');

async function expectSaved(page) {
  await go(page, 'Data');
  await expect(region(page, 'Offline use')).toContainText('useready', { timeout: 60_000 });
}

async function expectImport(page) {
  const { id } = await page.evaluate((text) => tapebench.importFiles([new File([text], 'ABC.csv')]), CSV);
  expect((await api(page, 'bars', id, 'ABC')).map(({ close }) => close)).toEqual([10, 11]);
}

async function expectCostLab(page, id) {
  await openRun(page, id);
  await page.getByRole('link', { name: 'Reprice' }).click();
  await expect(region(page, 'Where the return went').getByRole('img')).toBeVisible();
}

const savedFiles = (page) =>
  page.evaluate(async () => {
    const cache = await caches.open((await caches.keys())[0]);
    return (await cache.keys()).map(({ url }) => url).filter((url) => url.endsWith('.js'));
  });

test.describe('with a service worker', () => {
  test.use({ serviceWorkers: 'allow' });

  test('the site is saved after its first chart, and then works with its host gone', async ({
    page,
    host,
  }) => {
    const events = [];
    host.read = async (file) => {
      if (file === 'service-worker.js') events.push('saving');
      if (file.endsWith('.csv') && events.length === 0) events.push(await sleep(1200, 'slow prices'));
      return readBuilt(file);
    };
    await visit(page);
    await expect(chart(page)).toBeVisible();
    await expectSaved(page);
    expect(events.slice(0, 2)).toEqual(['slow prices', 'saving']);
    host.close();

    // The tab that saved it, whose engine started before there was a service worker.
    const code = 'function decide() { return [{ action: "buy", symbol: "AAPL", quantity: 1 }]; }';
    const own = await api(page, 'run', { ...SCRIPTED, end: '2008-09-03', agent: { kind: 'own', code } });
    expect(own.fills).toHaveLength(2);

    await page.goto('about:blank');
    await visit(page, './?from=a-mail#/workbench');
    await expect(page.locator('.view-lines')).toContainText('market_rules');
    await expectCostLab(page, (await api(page, 'run', SCRIPTED)).id);
    await expectImport(page);
    expect((await api(page, 'bars', 'sp500', 'SPX'))[0].time).toBe(Date.UTC(2000, 0, 3));
    if (hasUpstream) expect(await api(page, 'bars', 'ai-trader-cn', '600519.SH')).toHaveLength(30);

    for (const link of await page.getByRole('navigation', { name: 'Screens' }).getByRole('link').all()) {
      await link.click();
      await expect(link).toHaveAttribute('aria-current', 'page');
      await expect(page.locator('main :is(h2, .panel):visible').first()).toBeVisible();
      await expect(page.getByText(/could not be (loaded|shown)/)).toHaveCount(0);
    }
    await visit(page, './#/lessons/fees');
    await expect(region(page, 'Slide').locator('.markdown')).toContainText(/\d/);
    await expectSaved(page);
  });

  test('a new version interrupts no run and breaks no open tab, and each tab reloads when asked', async ({
    page,
    context,
    host,
    standIn,
  }) => {
    const { hold, release } = gate();
    standIn.answer = ({ number }) => ({
      text: HOLD,
      reasoning: 'Thinking.',
      hold: number === 1 ? hold : undefined,
    });
    await visit(page, './#/data');
    await expectSaved(page);
    await connectByScript(page, standIn);
    const running = api(page, 'run', modelSpec());
    await expect.poll(() => standIn.calls.length).toBe(2);
    // Another site on the origin might delete saved files. The next tab saves them again.
    await page.evaluate(
      async (entry) => {
        const cache = await caches.open((await caches.keys())[0]);
        for (const file of ['index.html', entry]) await cache.delete(file, { ignoreSearch: true });
      },
      await entryOf(page),
    );
    const other = await context.newPage();
    await visit(other, './#/data');
    await comeBack(other);
    await expectSaved(other);
    await expect(notice(other)).toHaveCount(0);

    host.read = nextVersion();
    await comeBack(other);
    await comeBack(page);
    await expectAccessible(other, '.new-version');
    await button(notice(other), 'Reload').click();
    await expect.poll(async () => isNext(await entryOf(other))).toBe(true);
    await expectSaved(other);
    await expect(notice(other)).toHaveCount(0);

    await button(notice(page), 'Later').click();
    await expect(notice(page)).toHaveCount(0);
    release();
    const run = await running;
    expect(run.status).toBe('finished');
    expect(standIn.calls).toHaveLength(4);
    // Screens, workers and data that this tab had not loaded, and that the host no longer has.
    await expectCostLab(page, (await api(page, 'run', SCRIPTED)).id);
    await expectImport(page);
    expect(await api(page, 'bars', 'sp500', 'SPX')).not.toHaveLength(0);
    expect(isNext(await entryOf(page))).toBe(false);

    // The new version is the saved one now, and the old one's files go with its last tab.
    await other.close();
    host.close();
    expect((await savedFiles(page)).every(isNext)).toBe(false);
    await page.reload();
    expect(isNext(await entryOf(page))).toBe(true);
    await expectSaved(page);
    await expect.poll(async () => new Set((await savedFiles(page)).map(isNext))).toEqual(new Set([true]));
    expect(await api(page, 'result', run.id)).toEqual(run);
  });
});

test('with no service worker, a part that a new version took away says so, and a reload mends it', async ({
  page,
  host,
  standIn,
}) => {
  const MISSING = /could not be loaded.*new version.*reload the page/;
  await visit(page, './#/runs');
  await connectByScript(page, standIn);
  await api(page, 'run', SCRIPTED);
  const next = nextVersion();
  host.read = next;

  const stuck = await api(page, 'run', modelSpec());
  expect(stuck).toMatchObject({ status: 'failed', message: expect.stringMatching(MISSING) });
  await go(page, 'Order book');
  const alert = page.getByRole('main').getByRole('alert');
  await expect(alert).toContainText(MISSING);

  // The host is between two versions.
  host.read = (file) => file === 'index.html' && readBuilt(file);
  await button(alert, 'Reload').click();
  await expect(page.getByText('Tapebench has not loaded yet')).toBeAttached();
  await page.evaluate(() => document.getAnimations()[0]?.finish());
  await expect(page.getByText('check the network and reload the page')).toBeVisible();

  host.read = next;
  await page.goto('about:blank');
  await visit(page, `./#/workbench/${stuck.id}`);
  await connectByScript(page, standIn);
  await page.getByLabel('Playback speed').selectOption('Max');
  await button(page, 'Resume').click();
  await expectStatus(page, 'finished');
  expect(standIn.calls).toHaveLength(4);
});
