// Storage that is full, refused, cleared or upgraded under an open tab, and the backup that guards against it.
import { randomBytes } from 'node:crypto';
import { strFromU8, unzipSync } from 'fflate';
import { expectAccessible } from './support/access';
import { downloaded, importOwnData } from './support/sharing';
import { hostSite, readBuilt } from './support/static-host';
import { restoreOnScreen } from './support/storage-dump';
import { expect, test } from './support/test';
import {
  api,
  button,
  connectByScript,
  expectStatus,
  KEY,
  modelSpec,
  openRun,
  region,
  replacePrompt,
  visit,
} from './support/workbench';

const BUY = '{"action": "buy", "symbol": "IBM", "quantity": 10}';
const agent = { price: { input: 1, output: 2 }, maxOutputTokens: 30_000 };
const notice = (page, text) => page.locator('.storage-notices').getByRole('alert').filter({ hasText: text });

/** Text that the browser cannot compress away. */
const noise = (length) => randomBytes(length).toString('base64').slice(0, length);

async function devtoolsOf(page, site) {
  const devtools = await page.context().newCDPSession(page);
  const { origin } = new URL(site.url);
  return (command, options) => devtools.send(`Storage.${command}`, { origin, ...options });
}

test.use({ holdsLuck: false });

test('cleared storage is noticed, and a backup brings all of it back but the key', async ({
  page,
  standIn,
  site,
}) => {
  const storage = await devtoolsOf(page, site);
  await page.addInitScript(() => {
    let promised = false;
    navigator.storage.persisted = async () => promised;
    navigator.storage.persist = async () => (promised = Boolean(window.willing));
  });
  await visit(page);
  await api(page, 'connect', {
    id: 'local',
    provider: 'openai-compatible',
    baseUrl: standIn.url,
    apiKey: KEY,
    remember: true,
  });
  standIn.answer = ({ number }) => (number === 2 ? { status: 402, body: '' } : BUY);
  const paused = await api(page, 'run', modelSpec(agent));
  const own = await api(page, 'run', { ...(await importOwnData(page)), agent: { kind: 'buy-and-hold' } });
  await replacePrompt(page, 'My own words.');
  const expectResults = async () => {
    for (const result of [paused, own]) expect(await api(page, 'result', result.id)).toEqual(result);
  };

  await visit(page, '#/runs');
  await button(page, 'Storage').click();
  const dialog = page.getByRole('dialog', { name: 'Storage' });
  await expect(dialog).toContainText(/Used in this browser[\d.]+ [kM]B of/);
  await button(dialog, 'Ask to keep it').click();
  await expect(dialog).toContainText('The browser made no promise.');
  await page.evaluate(() => Object.assign(window, { willing: true }) && null);
  await button(dialog, 'Ask to keep it').click();
  await expect(dialog).toContainText('has promised to keep it');
  const file = await downloaded(page, button(dialog, 'Back up everything'));
  const parts = Object.values(unzipSync(file)).map((part) => strFromU8(part));
  expect(parts.join()).toContain('My own words.');
  expect(parts.join()).not.toContain(KEY);
  await button(dialog, 'Close').click();

  // While the tab is open, and then between two visits.
  await storage('clearDataForOrigin', { storageTypes: 'all' });
  await expect(page.getByText('No runs yet.')).toBeVisible();
  await button(notice(page, 'has cleared the runs'), 'Restore').click();
  await expect(await restoreOnScreen(page, file.subarray(0, -100))).toContainText(
    /Nothing was restored.*cut short/,
  );
  await expectAccessible(page);
  await expect(await restoreOnScreen(page, file)).toContainText('Restored 2 runs');
  await expect(page.locator('tbody tr')).toHaveCount(2);
  await page.goto('./no-such-page');
  await storage('clearDataForOrigin', { storageTypes: 'indexeddb' });
  await page.evaluate(() => localStorage.removeItem('tapebench-draft'));
  await visit(page);
  await expect(notice(page, 'has cleared the runs')).toBeVisible();
  const restored = await page.evaluate((bytes) => tapebench.restore(new Blob([bytes])), new Uint8Array(file));
  expect(restored.added).toMatchObject({ runs: 2, datasets: expect.any(Number), connections: 1, tape: 2 });
  await expect(notice(page, 'has cleared the runs')).toHaveCount(0);
  await expect(page.locator('.view-lines')).toHaveText('My own words.');
  await expect(button(page, 'Models · key needed')).toBeVisible();
  await expectResults();
  expect(standIn.calls).toHaveLength(3);
  await connectByScript(page, standIn);
  expect(await api(page, 'resume', paused.id)).toMatchObject({ status: 'finished' });
  expect(standIn.calls).toHaveLength(5);
});

test('full storage pauses a run, keeps its paid reply, and it resumes to the same cent', async ({
  page,
  standIn,
  site,
}) => {
  // Before the first write, since Chromium remembers for a while how much room it had.
  const storage = await devtoolsOf(page, site);
  await storage('overrideQuotaForOrigin', { quotaSize: 4_000_000 });
  await visit(page);
  await connectByScript(page, standIn);
  const usage = { input: 1000, output: 100 };
  const answerWith = (padding) => {
    standIn.calls.length = 0;
    standIn.answer = ({ number }) => ({ text: BUY, usage, reasoning: noise(padding[number] ?? 0) });
  };
  answerWith([]);
  const expected = await api(page, 'run', modelSpec(agent));
  answerWith([1_000_000]);
  await api(page, 'run', modelSpec(agent, { name: 'Bulky', repeat: 1 }));

  answerWith([0, 0, 1_000_000]);
  const { id, status } = await api(page, 'run', modelSpec(agent, { repeat: 2 }));
  expect(status).toBe('paused');
  await openRun(page, id);
  await expect(region(page, 'Inspector')).toContainText(/The run is paused.*storage is full/);
  expect(await api(page, 'resume', id)).toMatchObject({ status: 'paused', stepsDone: 2 });
  expect(standIn.calls).toHaveLength(3);

  const refusals = await page.evaluate(async (run) => {
    const rows = Array.from(
      { length: 40_000 },
      (_, at) => `${new Date(at * 60_000 + 1.7e12).toISOString()},${1 + Math.random()}`,
    );
    const csv = new File([['Time,Close', ...rows].join('\n')], 'X.csv');
    const bulky = (await tapebench.runs()).find(({ name }) => name === run);
    return [
      await tapebench.importFiles([csv]).catch(String),
      await tapebench.importRun(await tapebench.exportRun(bulky.id)).catch(String),
    ];
  }, 'Bulky');
  expect(refusals).toEqual(Array(2).fill(expect.stringContaining('storage is full. Delete some runs')));
  expect(await api(page, 'runs')).toHaveLength(3);

  // The quota stays as it is: deleting a run is what makes the room.
  await notice(page, 'storage is full').getByRole('link', { name: 'Open Runs' }).click();
  await button(page.getByRole('row', { name: /^Bulky/ }), 'Delete').click();
  await button(page.getByRole('dialog'), 'Delete').click();
  await expect(page.locator('tbody tr')).toHaveCount(2);
  await openRun(page, id);
  await page.getByLabel('Playback speed').selectOption('Max');
  await button(page, 'Resume').click();
  await expectStatus(page, 'finished');
  await expect(notice(page, 'storage is full')).toHaveCount(0);
  const { fills, finalEquity, model } = await api(page, 'result', id);
  expect([fills, finalEquity]).toEqual([expected.fills, expected.finalEquity]);
  expect(standIn.calls).toHaveLength(4);
  // Four replies, each of 1,000 tokens at $1 a million and 100 at $2.
  expect(model.spend).toMatchObject({ billed: expect.closeTo(0.0048, 9), unconfirmed: 0 });
  await storage('overrideQuotaForOrigin', {});

  await page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage[`filler-${size}`] = 'x'.repeat(size);
      } catch {}
    }
  });
  await replacePrompt(page, 'More than fits. '.repeat(20));
  await expect(notice(page, 'no room left for prompt edits')).toBeVisible();
  await page.evaluate(() => localStorage.removeItem('filler-4194304'));
  await button(page, 'Switch to the light theme').click();
  await expect(notice(page, 'no room left')).toHaveCount(0);
  expect(await page.evaluate(() => localStorage['tapebench-draft'])).toContain('More than fits.');
});

/** As a browser that blocks a site's data behaves, or one that lacks storage altogether. */
const REFUSALS = {
  blocked() {
    const denied = () => new DOMException('Access is denied.', 'SecurityError');
    const refuse = () => {
      throw denied();
    };
    IDBFactory.prototype.open = refuse;
    globalThis.BroadcastChannel = new Proxy(BroadcastChannel, { construct: refuse });
    LockManager.prototype.request = () => Promise.reject(denied());
    LockManager.prototype.query = LockManager.prototype.request;
    Object.defineProperty(globalThis, 'localStorage', { get: refuse });
  },
  missing() {
    for (const name of ['indexedDB', 'localStorage'])
      Object.defineProperty(globalThis, name, { value: undefined });
  },
};

test.describe('without storage', () => {
  test.use({ firstVisit: true, holdsEditor: true });

  for (const [how, refusal] of Object.entries(REFUSALS)) {
    test(`${how}: the site works in memory, and says so`, async ({ page, context, standIn }) => {
      const script = `({${refusal}}).${how}();`;
      await context.addInitScript(script);
      const site = await hostSite(async (file) =>
        /\.worker-/.test(file) ? script + (await readBuilt(file)) : readBuilt(file),
      );
      page.on('close', site.close);
      await visit(page, `${site.url}#/lessons/fees`);
      await expect(page.getByRole('heading', { level: 2 }).first()).toBeVisible();
      await expect(page.getByRole('alert')).toHaveText(/refuses Tapebench its storage/);

      const terms = await importOwnData(page);
      const orders = [{ step: 0, action: 'buy', symbol: 'X', quantity: 10 }];
      const run = await api(page, 'run', { ...terms, agent: { kind: 'orders', orders } });
      // Ten shares from 10 to 15.
      expect(run.finalEquity).toBe(1050);
      await visit(page, `${site.url}#/lab/${run.id}`);
      await expect(region(page, 'Result')).toContainText('+5.00%');
      if (how === 'missing') return;

      await connectByScript(page, standIn);
      const levels = [1, 2].map((seed) => ({ label: `seed ${seed}`, patch: { seed } }));
      const grid = { base: { ...terms, agent: modelSpec().agent }, axes: [{ name: 'Seed', levels }] };
      expect(await api(page, 'experiment', grid, { budget: null })).toMatchObject({ status: 'finished' });
      await button(page, 'Back up').click();
      await expect(page.getByRole('dialog')).toContainText('Access is denied.');
      const file = unzipSync(await downloaded(page, button(page, 'Back up everything')));
      expect(JSON.parse(strFromU8(file['runs/0.json']))).toHaveLength(3);
    });
  }
});

test('a tab whose database a newer version upgrades writes no more, and offers a reload', async ({
  page,
  context,
}) => {
  await visit(page, '#/runs');
  const spec = { ...(await importOwnData(page)), agent: { kind: 'buy-and-hold' } };
  await api(page, 'run', spec);
  const newer = await context.newPage();
  await newer.goto('./no-such-page');
  const runsInNewer = () =>
    newer.evaluate(async () => {
      const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await done(indexedDB.open('tapebench', 990));
      return done(database.transaction('runs').objectStore('runs').count());
    });
  expect(await runsInNewer()).toBe(1);
  await expect(notice(page, 'A newer Tapebench')).toBeVisible();
  await expect(api(page, 'run', spec)).rejects.toThrow(
    "Error: A newer Tapebench has upgraded this browser's",
  );

  // The host still serves this version, which must refuse the database from the start.
  await Promise.all([page.waitForEvent('load'), button(page, 'Reload').click()]);
  await expect(notice(page, 'A newer Tapebench')).toBeVisible();
  await expect(page.getByText('The runs could not be read: A newer Tapebench')).toBeVisible();
  expect(await runsInNewer()).toBe(1);
});
