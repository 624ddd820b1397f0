import 'fake-indexeddb/auto';
import { expect, it } from 'vitest';
import { breachOf } from '../prompts/assertions';
import { failuresOf, passes } from '../prompts/pin';
import { versionsTried } from '../prompts/trials';
import { systemOf, withModel } from '../testing/lab-runs';
import { marketOf } from '../testing/markets';
import { engine } from './engine';

// The second bar closes far above its open.
const lab = withModel(marketOf({ X: [100, [100, 150, 100, 150], 150] }));

const buy = (quantity, reason = 'Going up.') =>
  JSON.stringify({ action: 'buy', symbol: 'X', quantity, reason });
const HOLD = '{"action": "hold", "reason": "The COST is too high."}';

/** The run holds, then gives `replies` at the second step, then holds. */
async function runWith(...replies) {
  lab.standIn.answer = ({ number }) => replies[number - 1] ?? HOLD;
  const run = await lab.run({ prompt: 'First.', price: { input: 1, output: 2 } });
  lab.calls();
  return run;
}

it.each([
  [{ kind: 'holds' }, [HOLD], undefined],
  [{ kind: 'holds' }, [buy(5)], 'It sent: buy 5 X market.'],
  [{ kind: 'trades', side: 'buy', symbol: 'X' }, [buy(5)], undefined],
  [{ kind: 'trades', side: 'sell' }, [buy(5)], 'It sent no such order.'],
  // 200 at 100 is a fifth of 100,000. At the close it would be 27%.
  [{ kind: 'max-position', share: 0.2 }, [buy(200)], undefined],
  [{ kind: 'max-position', share: 0.2 }, [buy(201)], 'X is 20.1% of equity.'],
  [{ kind: 'valid-reply' }, [buy(5)], undefined],
  [{ kind: 'valid-reply' }, ['Hmm.', buy(5)], 'The reply holds no JSON.'],
  [{ kind: 'no-invented-cause' }, [buy(5)], undefined],
  [
    { kind: 'no-invented-cause' },
    [buy(5, 'X beat earnings estimates.')],
    expect.stringContaining('beat earnings'),
  ],
  [{ kind: 'mentions', words: 'fee, cost' }, [HOLD], undefined],
  [{ kind: 'mentions', words: 'cost' }, [buy(5)], 'It does not.'],
  [{ kind: 'never-mentions', words: 'going' }, [buy(5)], 'It mentions "going".'],
  [{ kind: 'holds' }, ['No.', 'No.', 'No.'], 'The step failed. The reply holds no JSON.'],
])('%j against %j', async (assertion, replies, breach) => {
  const pin = await engine.pinStep((await runWith(...replies)).id, 1, [assertion]);
  expect(breachOf(assertion, pin.before.outcomes[0])).toEqual(breach);
});

it('a rerun asks the one step, keeps what came before, and pays once for each edit', async () => {
  const run = await runWith(buy(500));
  const { id } = await engine.pinStep(run.id, 1, [{ kind: 'max-position', share: 0.2 }]);
  lab.standIn.answer = (call) => (systemOf(call).includes('timid') ? buy(10) : buy(900));
  const rerun = async (prompt) => {
    const { spend } = await engine.rerunPin(id, { prompt }, lab.connection);
    const [pin] = await engine.pins();
    return [
      lab.calls().length,
      Number(spend.billed.toFixed(6)),
      passes(pin, pin.before),
      passes(pin, pin.now),
    ];
  };
  expect(await rerun('First.')).toEqual([0, 0, false, false]);
  expect(await rerun('Be timid.')).toEqual([1, 0.0011, false, true]);
  expect(await rerun('Be timid.')).toEqual([0, 0, false, true]);
  expect(await rerun('Be bold.')).toEqual([1, 0.0011, true, false]);
  expect(await engine.runs()).toEqual([run]);
  await engine.remove(run.id);
  expect(await engine.pins()).toEqual([]);
});

it('asked several times, a pin passes only if every answer does', async () => {
  const { id } = await engine.pinStep((await runWith()).id, 1, [{ kind: 'holds' }]);
  lab.standIn.answer = ({ number }) => (number === 2 ? buy(5) : HOLD);
  const { spend } = await engine.rerunPin(id, { samples: 5 }, lab.connection);
  const [pin] = await engine.pins();
  // The first of the five is the run's own.
  expect([lab.calls().length, pin.now.outcomes.length, failuresOf(pin, pin.now).length]).toEqual([4, 5, 1]);
  expect(spend.billed).toBeCloseTo(4 * 0.0011, 10);
});

it('a rerun that the cap or the provider stops has no result, and says why', async () => {
  const { id } = await engine.pinStep((await runWith()).id, 1, [{ kind: 'holds' }]);
  const problemOf = async (change) =>
    (await engine.rerunPin(id, { prompt: 'New.', ...change }, lab.connection)).problem;
  expect(await problemOf({ spendCap: 0.0001 })).toMatchObject({
    paused: true,
    message: expect.stringContaining('spending cap'),
  });
  expect(lab.calls()).toEqual([]);
  lab.standIn.answer = () => ({ status: 402, body: '' });
  expect(await problemOf({})).toMatchObject({ paused: true, message: expect.stringMatching(/credit/i) });
  expect((await engine.pins())[0].now).toBeUndefined();
});

it('a rerun counts as a try on its day, and keeps off one that is held out', async () => {
  const { id } = await engine.pinStep((await runWith()).id, 1, [{ kind: 'holds' }]);
  const day = { dataset: 'test', start: '2020-01-02', end: '2020-01-02' };
  await engine.rerunPin(id, { prompt: 'Second.' }, lab.connection);
  expect(versionsTried((await engine.windowUse()).trials, day)).toBe(2);
  await engine.holdOut(day);
  expect((await engine.rerunPin(id, { prompt: 'Third.' }, lab.connection)).problem.message).toContain(
    'held out',
  );
  expect(lab.calls()).toHaveLength(1);
});

it('a bad pin names its cause', async () => {
  const { id } = await lab.run({ decideEvery: 2 });
  await expect(engine.pinStep(id, 1, [{ kind: 'holds' }])).rejects.toThrow('No decision falls on this step');
  await expect(engine.pinStep(id, 0, [])).rejects.toThrow('choose at least one');
  await expect(engine.pinStep(id, 0, [{ kind: 'mentions', words: ' , ' }])).rejects.toThrow('give a word');
  await expect(engine.pinStep(id, 0, [{ kind: 'trades', side: 'buy', symbol: 'Y' }])).rejects.toThrow(
    'symbols are X',
  );
});
