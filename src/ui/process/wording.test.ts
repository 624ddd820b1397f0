import { expect, it } from 'vitest';
import { processCardOf } from '../../process/card';
import { readingsOf } from '../../process/reading';
import { marketOf } from '../../testing/markets';
import { calling, LLM, play } from '../../testing/play';
import { NO_FIGURE } from '../shared/format';
import { coverageText, gapText, panelsOf } from './wording';

const market = marketOf({ X: [10, 10, 10, 10] });
async function read(configuration, answer) {
  const { setup, log } = await play(market, { benchmark: `livemace-${configuration}`, agent: LLM }, answer);
  const card = processCardOf({ id: 'a', setup, calendar: market.calendar }, log);
  return readingsOf([card], {}, {}).get('a');
}

it('gives no pass to a model that fails every round without a call', async () => {
  const reading = await read('tools', () => 'Hm.');
  expect(reading).toMatchObject({ rounds: 4, failedRounds: 4 });
  for (const id of ['VCR', 'HFR']) expect(reading.scores).not.toHaveProperty(id);
  expect(gapText('TCS', [reading])).toBe(NO_FIGURE);
});

it('says that a run made no call, in place of its perfect VCR', async () => {
  const reading = await read('base', () => '<TRADE_DONE>');
  expect([reading.scores.VCR, gapText('VCR', [reading])]).toEqual([1, 'no calls']);
});

it('names the judges topic by topic', () => {
  const marking = (topic, model, text) => ({ topic, model, rubric: { name: text, text } });
  const [old, edited] = [marking('tools', 'a', 'v1'), marking('tools', 'b', 'v2')];
  const audits = ['a', 'b'].map((model) => marking('audit', model, 'v1'));
  const readings = [
    { cases: { tools: 1 }, markings: [edited] },
    { cases: { audit: 1 }, markings: audits },
  ];
  expect(panelsOf(readings, [old, edited, ...audits])).toEqual([
    { text: expect.stringMatching(/^Tool use: b only \(rubric v2 #\w+; a used another\)/), uneven: false },
    { text: expect.stringMatching(/: a, b \(rubric v1 #\w+\)/), uneven: false },
  ]);
  const half = { cases: { audit: 1 }, markings: [audits[0]] };
  expect(panelsOf([readings[1], half], audits)[0].uneven).toBe(true);
});

it('says how many rounds a partial score covers', async () => {
  // One round holds, one calls an invented tool and fails, and two fail without a call.
  const reading = await read('rules', ({ step, index }) =>
    step === 0 ? '<TRADE_DONE>' : step === 1 && index === 0 ? calling(['oracle', {}]) : 'Hm.',
  );
  expect(reading).toMatchObject({ failedRounds: 3, scores: { VCR: 0.5, HFR: 0.5, HPR: 1 } });
  expect(['VCR', 'HPR', 'RAS'].map((id) => coverageText(id, [reading]))).toEqual([
    '2 of 4 rounds',
    '1 of 4 rounds',
    undefined,
  ]);
  const judged = { ...reading, evidence: { RC: [{ step: 0 }, { step: 0 }] } };
  expect(coverageText('RAS', [judged])).toBe('1 of 4 rounds');
  expect(coverageText('HPR', [await read('rules', () => '<TRADE_DONE>')])).toBeUndefined();
});
