import { describe, expect, it } from 'vitest';
import { estimateInput } from '../../models/bill';
import { forecast } from '../../run/forecast';
import { marketOf } from '../../testing/markets';
import { LLM, play } from '../../testing/play';

const prompts = { trader: { system: 'S', user: 'Q{{ step }}' }, summary: { user: 'Sum up at {{ step }}' } };
const answer = ({ role, step }) =>
  role === 'summary' ? `Note ${step}` : `{"action":"hold","reason":"A${step}"}`;
const run = (agent, reply = answer) =>
  play(marketOf({ X: Array(5).fill(10) }), { agent: { ...LLM, prompts, ...agent } }, reply);
const gist = ({ messages }) =>
  messages
    .map(({ content }) => content.replace(/\{.*"(A\d)"\}/, '$1').replace(/^#.*\n(.*)\n\n/, '[$1] '))
    .join(' ');

describe('history in the context', () => {
  it.each([
    ['none', 'S Q4', [0, 0, 0, 0, 0]],
    ['last', 'S Q2 A2 Q3 A3 Q4', [0, 1, 2, 2, 2]],
    ['all', 'S Q0 A0 Q1 A1 Q2 A2 Q3 A3 Q4', [0, 1, 2, 3, 4]],
  ])('%s', async (history, last, remembered) => {
    const { calls, of } = await run({ history, historySteps: 2 });
    expect(gist(calls[4])).toBe(last);
    expect(of('attempt').map((attempt) => attempt.remembered)).toEqual(remembered);
  });

  it('keeps the answer that stood, and says when none did', async () => {
    const { calls } = await run({ history: 'all' }, (call) =>
      call.step === 1 || call.index === 0 ? 'Oops' : answer(call),
    );
    expect(gist(calls.find(({ step }) => step === 2))).toBe('S Q0 A0 Q1 (no usable answer) Q2');
  });

  it('rolls into a summary that the model writes, and counts those calls', async () => {
    const { calls, result } = await run({ history: 'summary', historySteps: 2 });
    expect(calls.map(gist)).toEqual([
      'S Q0',
      'S Q0 A0 Q1',
      'S Q0 A0 Q1 A1 Sum up at 1',
      'S [Note 1] Q2',
      'S [Note 1] Q2 A2 Q3',
      'S [Note 1] Q2 A2 Q3 A3 Sum up at 3',
      'S [Note 3] Q4',
    ]);
    expect(result.model.calls).toBe(7);
  });

  it('loses nothing to an empty summary, and asks again', async () => {
    const { calls, of } = await run({ history: 'summary', historySteps: 2 }, (call) =>
      call.role === 'summary' && call.step === 1 ? '' : answer(call),
    );
    expect(gist(calls[4])).toBe('S Q0 A0 Q1 A1 Q2 A2 Sum up at 2');
    expect(of('summary').map(({ error }) => error)).toEqual(['The summary is empty.', undefined, undefined]);
  });

  it.each(['none', 'last', 'all', 'summary'])('is in the estimate: %s', async (history) => {
    const market = marketOf({ X: Array(60).fill(10), Y: Array(60).fill(20), Z: Array(60).fill(30) });
    const { calls, setup } = await play(market, { start: '2020-01-21', agent: { ...LLM, history } }, answer);
    const estimate = await forecast(setup, setup.agent, market);
    const sent = estimateInput(calls.flatMap(({ messages }) => messages));
    expect(estimate.calls).toBe(calls.length);
    expect(estimate.inputTokens / sent).toBeGreaterThan(0.95);
    expect(estimate.inputTokens / sent).toBeLessThan(1.3);
  });
});
