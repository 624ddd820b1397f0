import { describe, expect, it } from 'vitest';
import { PROMPT_PRESET_IDS } from '../../run/spec';
import { marketOf } from '../../testing/markets';
import { LLM, play } from '../../testing/play';

const market = marketOf({
  X: [[100, 104, 99, 103], [102, 106, 101, 105], 107, 108, 109],
  LATE: [null, null, null, 5, 5],
});
const order = (action, quantity, more = {}) => ({ action, symbol: 'X', quantity, ...more });

/** `replies[step][attempt]`; a hold where there is none. */
function run(replies, agent = {}, spec = {}) {
  return play(
    market,
    { costs: 'none', cash: 1000, ...spec, agent: { ...LLM, ...agent } },
    ({ step, index }) => {
      const reply = replies[step]?.[index] ?? { action: 'hold' };
      return typeof reply === 'string' ? reply : JSON.stringify(reply);
    },
  );
}

describe('the correction loop', () => {
  it('sends a bad reply back with its cause, and counts it', async () => {
    const { calls, result } = await run([['Buy lots!', order('buy', 50), order('buy', 5, { symbol: 'x' })]]);
    expect(calls[2].messages.slice(0, 4)).toEqual(calls[1].messages);
    expect(calls[2].messages.slice(2).map(({ role, content }) => `${role}: ${content}`)).toEqual([
      'assistant: Buy lots!',
      expect.stringMatching(/^user: .*holds no JSON/),
      expect.stringMatching(/^assistant: .*"quantity":50/),
      expect.stringMatching(/^user: .*needs \$5,000.00.*enough for 10\./),
    ]);
    expect(result.fills).toEqual([{ step: 0, symbol: 'X', side: 'buy', quantity: 5, price: 100 }]);
    expect(result.model).toMatchObject({ calls: 7, schemaErrors: 1, arithmeticErrors: 1, failedSteps: 0 });
  });

  it('records a step that keeps failing as failed, not as a hold, and tells the model', async () => {
    const { of, calls, result } = await run([['?', '?']], { maxAttempts: 2 });
    expect(of('decision').map(({ outcome }) => outcome)).toEqual(['failed', 'held', 'held', 'held', 'held']);
    expect(result.model).toMatchObject({ failedSteps: 1, schemaErrors: 2 });
    expect(calls[2].messages[1].content).toContain('Your last answer could not be used');
  });

  it('carries out none of a reply that it sends back', async () => {
    const { result } = await run([
      [
        [order('buy', 6), order('buy', 6)],
        [order('buy', 6), order('sell', 6), order('buy', 9)],
      ],
    ]);
    expect(result.fills.map(({ side, quantity }) => `${side} ${quantity}`)).toEqual([
      'buy 6',
      'sell 6',
      'buy 9',
    ]);
  });
});

describe('what the model sees', () => {
  it('is closed bars oldest first, the quote, and what became of its orders', async () => {
    const { calls } = await run(
      [
        [],
        [[order('buy', 2, { reason: 'Cheap.' }), order('buy', 1, { order_type: 'limit', limit_price: 90 })]],
      ],
      {},
      { costs: { minimumFee: 1 } },
    );
    const seen = calls[2].messages[1].content;
    expect(seen).toContain('Quote 107. You hold 2 shares. You can buy at most 6 and sell at most 2.');
    expect(seen).toContain(
      'oldest first (time,open,high,low,close,volume):\n2020-01-01,100,104,99,103,1000000\n2020-01-02,102,106,101,105,1000000\n',
    );
    expect(seen).toContain('Cash $795.00. Buying power $704.00. Equity $1,009.00.');
    expect(seen).toContain('Order 1 bought 2 X at 102.00; costs $1.00.');
    expect(seen).toContain('order_id 2: buy 1 X limit 90');
  });

  it('names no symbol before it lists', async () => {
    const { calls } = await run([], { prompt: '{{ symbols | join: " " }}' });
    expect(calls.map((call) => JSON.stringify(call).includes('LATE'))).toEqual([
      false,
      false,
      false,
      true,
      true,
    ]);
  });

  it('comes every N bars', async () => {
    expect((await run([], { decideEvery: 2 })).calls.map(({ step }) => step)).toEqual([0, 2, 4]);
  });

  it.each(PROMPT_PRESET_IDS)(
    'under the %s prompt states the rules in a system message that never changes',
    async (preset) => {
      const { calls } = await run([], { preset }, { costs: 'us-retail' });
      const systems = [...new Set(calls.map(({ messages }) => messages[0].content))];
      expect(systems).toEqual([
        expect.stringMatching(/\$1,000\..*nothing later.*\$0\.005 a share.*"action"/s),
      ]);
    },
  );
});
