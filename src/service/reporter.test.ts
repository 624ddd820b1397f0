import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { emptyLog } from '../run/log';
import { Reporter, rejoining } from './reporter';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const stepOf = (step, events = [{ step }]) => ({
  ...emptyLog(step),
  time: [step],
  events,
  closing: { A: step },
});

function listening() {
  const [sent, shown] = [[], []];
  const show = rejoining((progress) => shown.push(progress));
  const reporter = new Reporter((progress) => {
    sent.push(structuredClone(progress));
    show(progress);
  }, 10);
  return { reporter, sent, shown };
}

test('steps that follow quickly go together, with the last closing values and the last record', () => {
  const { reporter, shown } = listening();
  reporter.saved({ stepsDone: 1 }, stepOf(0));
  reporter.saved({ stepsDone: 2 }, stepOf(1));
  reporter.saved({ stepsDone: 2, status: 'paused' }, emptyLog(2));
  expect(shown).toEqual([]);
  vi.runAllTimers();
  const piece = { ...emptyLog(), time: [0, 1], events: [{ step: 0 }, { step: 1 }], closing: { A: 1 } };
  expect(shown).toEqual([{ run: { stepsDone: 2, status: 'paused' }, piece }]);
});

test('a call is shown after the steps before it, and not once its own step is saved', () => {
  const { reporter, shown } = listening();
  reporter.saved({}, stepOf(0));
  reporter.live(() => 'second call');
  vi.runAllTimers();
  reporter.live(() => 'its last words');
  reporter.saved({}, stepOf(1));
  vi.runAllTimers();
  expect(shown.map(({ live, piece }) => live ?? piece.firstStep)).toEqual([0, 'second call', 1]);
});

test('a paced step is shown at once, unless the page is resting', async () => {
  const shown = [];
  const reporter = new Reporter(({ piece }) => shown.push(piece.time) && { restMs: 300 }, 10);
  for (const step of [0, 1, 2]) {
    reporter.saved({}, stepOf(step));
    reporter.hurry();
    await Promise.resolve();
  }
  expect(shown).toEqual([[0]]);
  vi.advanceTimersByTime(300);
  expect(shown).toEqual([[0], [1, 2]]);
});

test('a large piece goes in parts and is shown whole', () => {
  const { reporter, sent, shown } = listening();
  const pieces = [
    stepOf(
      0,
      Array.from({ length: 4500 }, (_, orderId) => ({ step: 0, orderId })),
    ),
    stepOf(1),
  ];
  for (const piece of pieces) {
    reporter.saved({}, piece);
    reporter.flush();
  }
  expect(sent.map(({ ahead, piece }) => (ahead ?? piece.events).length)).toEqual([2000, 2000, 500, 1]);
  expect(shown.map(({ piece }) => piece)).toEqual(pieces);
});

test('a page that holds no log of the run is sent its record alone, until it asks for steps again', async () => {
  const shown = [];
  let holdsLog = false;
  const reporter = new Reporter((progress) => shown.push(progress) && { watched: holdsLog }, 10);
  reporter.began({ stepsDone: 0 });
  await reporter.flush();
  holdsLog = true;
  for (const step of [0, 1]) {
    reporter.saved({ stepsDone: step + 1 }, stepOf(step));
    await reporter.flush();
  }
  expect(shown.slice(1)).toEqual([
    { run: { stepsDone: 1 }, piece: emptyLog(1) },
    { run: { stepsDone: 2 }, piece: stepOf(1) },
  ]);
});

test('a page that needs a rest gets the next steps, and the call after them, when it is over', async () => {
  const shown = [];
  const reporter = new Reporter((progress) => shown.push(progress) && { restMs: 300 }, 10);
  reporter.saved({}, stepOf(0));
  await reporter.flush();
  reporter.live(() => 'second call');
  reporter.saved({}, stepOf(1));
  reporter.saved({}, stepOf(2));
  reporter.live(() => 'fourth call');
  vi.advanceTimersByTime(299);
  expect(shown).toHaveLength(1);
  vi.advanceTimersByTime(1);
  expect(shown.map(({ live, piece }) => live ?? piece.time)).toEqual([[0], [1, 2], 'fourth call']);
});
