// The built site beside backtesting.py and vectorbt, on the same bars, one after the other.
import { expect, test } from '../e2e/support/test';
import { api, visit } from '../e2e/support/workbench';
import { CROSSOVER, importText, medianOfThree, timeCall } from './support/engine-time';
import { timePeers } from './support/peers';

function row({ seconds }, ms, least) {
  const times = (1000 * seconds) / ms;
  return {
    'peer, ms': Math.round(1000 * seconds),
    'ours, ms': Math.round(ms),
    'times as fast': Number(times.toFixed(2)),
    ...(least && { 'at least': least, target: times >= least ? 'met' : 'MISS' }),
  };
}

async function crossover(page, { crossover: peers, minutes }) {
  const spec = { ...CROSSOVER, dataset: (await importText(page, 'X.csv', minutes)).id };
  const { first, engine, whole } = await medianOfThree(() => timeCall(page, 'engine', 'run', spec));
  expect([first.answer.stepsDone, first.answer.fills]).toEqual([200_000, 7859]);
  // The peers never round a fee to a cent.
  const exact = await timeCall(page, 'engine', 'run', { ...spec, rules: { exactMoney: true } });
  expect(exact.answer.finalEquity).toBeCloseTo(peers.vectorbt.finalEquity, 2);
  expect(exact.answer.finalEquity).toBeCloseTo(peers['backtesting.py'].finalEquity, 2);
  console.log(
    `Crossover: $${first.answer.finalEquity}, or $${exact.answer.finalEquity} with unrounded fees. The peers: $${peers.vectorbt.finalEquity}.`,
  );
  console.table({
    'engine, against backtesting.py': row(peers['backtesting.py'], engine, 15),
    'engine, against vectorbt': row(peers.vectorbt, engine),
    'with saving, against backtesting.py': row(peers['backtesting.py'], whole),
    'engine, first run of a visit': row(peers['backtesting.py'], first.engine),
    'with saving, first run of a visit': row(peers['backtesting.py'], first.whole),
  });
}

async function crowd(page, { crowd: { vectorbt }, days }) {
  const { id: dataset } = await importText(page, 'crowd.csv', days);
  // Half of a 10 bp spread is the peer's 5 bp of slippage.
  const market = { dataset, cash: 100_000, costs: { commissionBps: 10, spreadBps: 10 } };
  const { first, engine, whole } = await medianOfThree(() => timeCall(page, 'luck', 'crowd', market, 1000));
  const equities = first.answer;
  const mean = equities.reduce((sum, equity) => sum + equity) / 1000;
  const error = Math.sqrt(equities.reduce((sum, equity) => sum + (equity - mean) ** 2, 0) / 999 / 1000);
  // The two engines draw their own weights, so each mean has that error.
  expect(Math.abs(mean - vectorbt.finalEquity)).toBeLessThan(3 * Math.SQRT2 * error);
  const alone = await api(page, 'run', { ...market, agent: { kind: 'random-weights', trader: 999 } });
  expect(alone.finalEquity).toBe(equities[999]);

  const start = performance.now();
  expect((await api(page, 'luck', alone.id)).returns).toHaveLength(1000);
  const luck = performance.now() - start;
  console.log(
    `Crowd: a mean of $${mean.toFixed(2)} ± ${error.toFixed(2)}. vectorbt: $${vectorbt.finalEquity}.`,
  );
  console.table({
    'engine, against vectorbt': row(vectorbt, engine, 4),
    'from call to answer': row(vectorbt, whole),
    'engine, first run of a visit': row(vectorbt, first.engine),
    "Luck's band for one of them": row(vectorbt, luck),
  });
}

test('beside the Python backtesters', async ({ page }) => {
  const peers = timePeers();
  await visit(page, './#/runs');
  await crossover(page, peers);
  await crowd(page, peers);
});
