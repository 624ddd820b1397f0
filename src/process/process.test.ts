import { describe, expect, it } from 'vitest';
import { reversalsOf } from '../compare/ranks';
import { krippendorffAlpha } from '../judge/agreement';
import { readMarks } from '../judge/marking';
import { marketOf } from '../testing/markets';
import { calling, LLM, play, replyOf } from '../testing/play';
import { scoreOf } from './formulas';
import { dayEnds } from './over-time';
import { gainOf, memoryScore } from './paired';

const once = (scores) =>
  Object.fromEntries(Object.entries(scores).map(([id, value]) => [id, [{ step: 0, value }]]));

describe("the paper's rows", () => {
  it.each([
    ['GPT', 0.8988, 0.6388, 0.9112, 0.8994, 0.92, 0.9983, 0.8941],
    ['Qwen', 0.8959, 0.7312, 0.9012, 0.8906, 0.7364, 0.978, 0.8641],
    ['DeepSeek', 0.8118, 0.5812, 0.8341, 0.7447, 0.7846, 0.8254, 0.7894],
    ['Grok', 0.7665, 0.5871, 0.8085, 0.7397, 0.8052, 0.6659, 0.7599],
  ])('give the TCS of %s', (_, TR, IE, IC, EF, RQ, VCR, TCS) => {
    // The parts are published to four places, as the sum is.
    expect(Math.abs(scoreOf(once({ TR, IE, IC, EF, RQ, VCR, HFR: 1 }), 'TCS') - TCS)).toBeLessThan(1e-4);
  });

  it("give Grok's RAS, and its gains from memory", () => {
    expect(scoreOf(once({ RC: 7.8, CH: 7.7 }), 'RAS')).toBeCloseTo(0.775, 12);
    const base = { totalReturn: 2, surges: 3, maxDrawdown: 4.31, tailLoss: -1.1 };
    expect(gainOf(base, { totalReturn: 1, surges: 5, maxDrawdown: 1.01, tailLoss: -0.27 })).toEqual({
      totalReturn: -1,
      surges: 2,
      maxDrawdown: expect.closeTo(3.3, 12),
      tailLoss: expect.closeTo(0.83, 12),
    });
  });
});

it('has no TCS while a part is not judged', () => {
  expect(scoreOf(once({ RQ: 1, VCR: 1, HFR: 1 }), 'TCS')).toBeNull();
});

it("scores an AI-Trader model's calls, and nothing for an agent without tools", async () => {
  const market = marketOf({ X: [10, 11] });
  const calls = calling(['add', { a: 1, b: 2 }], ['tell_fortune', {}]);
  const { result } = await play(market, { benchmark: 'ai-trader-us', agent: LLM }, ({ index }) =>
    index === 0 ? calls : '<FINISH_SIGNAL>',
  );
  expect(result.process).toEqual({ VCR: 0.5, HFR: 0.5 });
  expect((await play(market, { agent: { kind: 'momentum' } })).result).not.toHaveProperty('process');
});

it('gives a scripted agent under the rules only what the checker found', async () => {
  // All of its cash in one symbol breaks the limit on a position in every round.
  const spec = { benchmark: 'livemace-rules', agent: { kind: 'buy-and-hold' } };
  expect((await play(marketOf({ X: [10, 11] }), spec)).result.process).toEqual({ HPR: 0, RSS: 0 });
});

it('weighs judges equally, however much each read, and only up to the step asked for', () => {
  const MUQ = [
    { step: 0, value: 1, judge: 'a' },
    { step: 0, value: 0.2, judge: 'b' },
    { step: 4, value: 0.4, judge: 'b' },
  ];
  expect(scoreOf({ MUQ }, 'MUQ')).toBeCloseTo(0.65, 12);
  expect(scoreOf({ MUQ }, 'MUQ', 3)).toBeCloseTo(0.6, 12);
});

it('scales the gains of MS across the field, and takes a half where they do not differ', () => {
  const field = [1, 2, 5].map((maxDrawdown) => ({ maxDrawdown, tailLoss: -1 }));
  expect(memoryScore(0.8, 0.6, field[1], field)).toBeCloseTo((0.8 + 0.6 + 0.25 + 0.5) / 4, 12);
});

it('counts reversals pair by pair, and leaves out ties and gaps', () => {
  // Signs: A−B is + − − +, A−C is + 0 + gap, B−C is − + + gap.
  const [A, B, C] = [
    [3, 1, 2, 5],
    [1, 2, 3, 4],
    [2, 1, 0, null],
  ];
  expect(reversalsOf([A, B, C])).toEqual({ reversals: 3, comparisons: 5 });
});

it('observes before each midnight, and at the end', () => {
  expect(dayEnds([22, 23, 24, 47, 48, 49].map((hour) => hour * 3_600_000))).toEqual([1, 3, 5]);
});

it("agrees with Python's krippendorff package", () => {
  const cases = [[0.9, 0.8, 1], [0.4, 0.5, 0.2], [0.7, 0.7], [0.2, 0.4, 0.1], [0.3, 0.6], [1]];
  expect(krippendorffAlpha(cases)).toBeCloseTo(0.755868544600939, 12);
  expect(
    krippendorffAlpha([
      [1, 1],
      [1, 1],
    ]),
  ).toBeNull();
});

it.each([
  ['off the scale', '{"timing": 6, "adoption": 1}'],
  ['short of a mark', '{"timing": 3}'],
  ['a null', '{"timing": 3, "adoption": null}'],
  ['a blank', '{"timing": 3, "adoption": ""}'],
  ['prose', 'Quite good.'],
])('takes no marks from an answer that is %s', (_, text) => {
  expect(readMarks('searches', replyOf(text))).toEqual({ reason: expect.stringMatching(/\w/) });
});
