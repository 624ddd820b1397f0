import { describe, expect, it } from 'vitest';
import { Feedback } from './feedback';
import { LayeredMemory, scoreOf } from './memory';

const entry = (layer, similarity = 0) => ({ layer, date: '', text: '', similarity });

function stepsUntilForgotten(memory) {
  let steps = 0;
  for (; memory.all.length > 0; steps++) memory.age();
  return steps;
}

describe('the layered memory', () => {
  it('scores by similarity, importance up to 100 and recency', () => {
    const memory = new LayeredMemory();
    memory.add(entry('short', 0.3));
    memory.age();
    expect(scoreOf(memory.all[0])).toBeCloseTo(0.3 + 0.46 + Math.exp(-1 / 14), 8);
    expect(scoreOf({ similarity: 0, importance: 250, recency: 0 })).toBe(1);
  });

  it('gives the best of each layer', () => {
    const memory = new LayeredMemory();
    for (const one of [entry('long'), entry('short', 0.1), entry('short', 0.9), entry('short', 0.5)])
      memory.add(one);
    expect(memory.retrieve(2).map(({ id }) => id)).toEqual([3, 4, 1]);
  });

  // exp(-9/3) < 0.05, and 50 × 0.92^28 < 5.
  it.each([
    [3, 9],
    [14, 28],
  ])('with a short horizon of %i, forgets news after %i steps', (horizon, steps) => {
    const memory = new LayeredMemory(horizon);
    memory.add(entry('short'));
    expect(stepsUntilForgotten(memory)).toBe(steps);
  });

  it('promotes what paid, afresh, and demotes it as it fades', () => {
    const memory = new LayeredMemory();
    const id = memory.add(entry('short'));
    expect(memory.reward([id, 99], 1)).toEqual([id]);
    expect(memory.age().moved).toEqual([{ id, from: 'short', to: 'mid' }]);
    expect(memory.all[0]).toMatchObject({ importance: expect.closeTo(68 * 0.92, 9), age: 0, recency: 1 });
    // 62.56 × 0.96^4 is the first below 55.
    expect([1, 2, 3, 4].map(() => memory.age().moved.length)).toEqual([0, 0, 0, 1]);
    expect(memory.all[0]).toMatchObject({ layer: 'short', age: 4 });
  });

  it('moves two layers in a step, and never moves a reflection', () => {
    const memory = new LayeredMemory();
    const [rising, falling, reflection] = ['short', 'long', 'reflection'].map((layer) =>
      memory.add(entry(layer)),
    );
    for (let times = 0; times < 3; times++) {
      memory.reward([rising], 1);
      memory.reward([falling, reflection], -1);
    }
    memory.age();
    expect(memory.all.map(({ layer }) => layer)).toEqual(['long', 'short', 'reflection']);
  });
});

describe('feedback', () => {
  // Each position is right about the move after it, and wrong about the move before.
  const steps = [
    [10, 1],
    [12, -1],
    [11, 1],
    [13, -1],
  ].map(([price, position], step) => ({ price, position, evidence: [step] }));
  const outcomes = (stale) => {
    const feedback = new Feedback(stale);
    return steps.map((step) => feedback.record({ ...step }));
  };

  it('starts at the fourth step, and credits a position with the move that it earned', () => {
    expect(outcomes(false)).toEqual([undefined, undefined, undefined, { sign: 1, evidence: [0] }]);
  });

  it("can pair it with the move before, as the authors' code does", () => {
    expect(outcomes(true)[3]).toEqual({ sign: -1, evidence: [1] });
  });
});
