import { gate } from './stand-in/server';
import { BUY, expectWhole, notice, pricedSpec, stalled, startRun, visitWith } from './support/faults';
import { expectSteps, forward, roundAt, test } from './support/live-market';
import { expect } from './support/test';
import { api, button, expectStatus, figure, KEY, openRun, region, visit } from './support/workbench';

test.use({ holdsEditor: true, holdsLuck: false });

/** `kill(name)` ends the oldest such worker. The next worker named in `doomed` ends as it starts, with a call waiting. */
test.beforeEach(({ page }) =>
  page.addInitScript(() => {
    const living = [];
    window.doomed = new Set();
    window.kill = (name) => {
      const worker = living.find((each) => each.name === name);
      living.splice(living.indexOf(worker), 1);
      worker.terminate();
    };
    window.Worker = class extends Worker {
      constructor(url, options) {
        super(url, options);
        this.name = /(\w+)\.worker/.exec(url)?.[1];
        living.push(this);
        if (doomed.delete(this.name)) this.addEventListener('message', () => this.terminate());
      }
    };
  }),
);

const kill = (page, name) => page.evaluate((given) => window.kill(given), name);
const doom = (page, name) => page.evaluate((given) => void window.doomed.add(given), name);
const restarted = (page) => page.getByText('The browser stopped the engine, and a new one has taken over.');

test('when the engine is killed in mid-call, the page says so and goes on with the same key', async ({
  page,
  standIn,
}) => {
  standIn.key = KEY;
  await visitWith(page, standIn, [BUY, stalled('Cut off.')]);
  const id = await startRun(page);
  await expect(region(page, 'Live reply')).toContainText('Cut off.');
  await kill(page, 'engine');

  await expect(restarted(page)).toBeVisible();
  await expect(notice(page)).toContainText(/the browser stopped its worker\. Resume to go on/);
  expect(await page.evaluate(() => window.ending)).toMatchObject({ id, status: 'paused', stepsDone: 1 });
  await button(page, 'Resume').click();
  await expectStatus(page, 'finished');
  expect(standIn.calls).toHaveLength(5);
  await expectWhole(page, id, { lost: 1 });
});

test('an experiment outlives the engine that keeps its queue, and pauses when one of the pool is killed', async ({
  page,
  standIn,
}) => {
  const { hold, release } = gate();
  await visitWith(page, standIn, [{ text: BUY, hold }, stalled('Cut off.')]);
  // With one call at a time, a turn that is never given back would hold up every other.
  await api(page, 'connect', {
    id: 'local',
    provider: 'openai-compatible',
    baseUrl: standIn.url,
    callsAtOnce: 1,
  });
  await page.evaluate((base) => {
    window.ending = window.tapebench.experiment({ base, axes: [] }, { budget: 1 });
  }, pricedSpec());
  await expect.poll(() => standIn.calls.length).toBe(1);
  await kill(page, 'engine');
  await expect(restarted(page)).toBeVisible();
  release();
  await expect.poll(() => standIn.calls.length).toBe(2);

  // The pool's worker is now older than the engine's.
  await kill(page, 'engine');
  const paused = await page.evaluate(() => window.ending);
  expect(paused).toMatchObject({ status: 'paused', cells: [{ status: 'paused', done: 0.25 }] });
  await visit(page, `./#/experiments/${paused.id}`);
  const experiment = region(page, 'Experiment');
  await expect(experiment).toContainText('The browser stopped one of its workers. Resume to go on');
  await button(experiment, 'Resume').click();
  await expect(experiment).toContainText('1 of 1 run');
  expect(standIn.calls).toHaveLength(5);
  await expectWhole(page, paused.cells[0].runId, { lost: 1 });
});

test('a killed worker of the lab, luck, an import or a forward test leaves nothing hanging', async ({
  page,
  live,
}) => {
  await visit(page);
  const importBars = () =>
    page.evaluate(() => {
      const text = 'date,open,high,low,close,volume\n2020-01-02,1,2,1,2,9\n2020-01-03,2,3,2,3,9';
      return window.tapebench.importFiles([new File([text], 'X.csv')]);
    });
  await doom(page, 'import');
  await expect(importBars()).rejects.toThrow('The browser stopped the worker that was doing this');
  expect(await api(page, 'bars', (await importBars()).id, 'X')).toHaveLength(2);

  // The screen asks the next worker by itself.
  const { id } = await api(page, 'run', { ...pricedSpec(), agent: { kind: 'buy-and-hold' } });
  await doom(page, 'luck');
  await openRun(page, id);
  await expect(figure(page, 'Beats random')).toHaveText('all alike');
  await doom(page, 'lab');
  await visit(page, `./#/lab/${id}`);
  await expect(region(page, 'Where the return went').getByRole('img')).toBeVisible();
  expect(await page.evaluate(() => window.doomed.size)).toBe(0);

  await live.connect(page, 'binance');
  const agents = [{ agent: { kind: 'buy-and-hold' } }];
  await forward(page, 'start', { feed: 'binance', coins: ['BTC'], every: '1h', agents });
  await expectSteps(page, [1]);
  await kill(page, 'engine');
  await expect(restarted(page)).toBeVisible();
  await expectSteps(page, [1]);
  await live.setClock(roundAt(1));
  await expectSteps(page, [2]);
});
