import { describe, expect, it } from 'vitest';
import { builtIn } from '../testing/markets';
import { LLM } from '../testing/play';
import { checkSpec, resolveSpec } from './resolve';

const stocks = builtIn('us-tech');
const resolve = (spec) => resolveSpec(checkSpec({ agent: { kind: 'buy-and-hold' }, ...spec }), stocks);

describe('a run spec', () => {
  it('defaults to a short window, but to all of a dataset that it names', () => {
    expect(resolve({})).toMatchObject({ start: '2008-09-02', end: '2008-10-31', cash: 100_000 });
    expect(resolve({ dataset: 'us-tech' })).toMatchObject({ start: '2000-03-01', end: '2013-03-01' });
  });

  it("takes `prompt` as the system prompt, and the preset's text for the rest", () => {
    const { trader } = resolve({ agent: { ...LLM, prompt: 'Be brief.' } }).agent.prompts;
    expect(trader).toEqual({ system: 'Be brief.', user: expect.stringContaining('{{ market }}') });
  });

  it.each([
    [{ cash: -5 }, /cash/],
    [{ csah: 5 }, /csah/],
    [{ start: '2008-02-30' }, /start: expected a date/],
    [{ start: '2009-01-01', end: '2008-01-01' }, /after the end/],
    [{ start: '2019-01-01' }, /no bars from 2019-01-01.*covers 2000-03-01 to 2013-03-01/],
    [{ symbols: ['TSLA'] }, /no symbol "TSLA"/],
    [{ symbols: [] }, /at least one symbol/],
    [{ symbols: ['FB'] }, /no bars for FB/],
    [{ window: 'boom' }, /no window "boom"/],
    [{ agent: { kind: 'oracle' } }, /agent.kind/],
    [{ agent: { kind: 'sma-cross', fast: 30, slow: 10, quantity: 1 } }, /fast must be shorter/],
    [
      { agent: { kind: 'orders', orders: [{ step: 0, action: 'buy', symbol: 'AAPL' }] } },
      /orders.0.quantity: missing/,
    ],
    [{ agent: { ...LLM, prompts: { judge: {} } } }, /judge/],
  ])('names what is wrong with %j', (spec, message) => {
    expect(() => resolve(spec)).toThrow(message);
  });
});
