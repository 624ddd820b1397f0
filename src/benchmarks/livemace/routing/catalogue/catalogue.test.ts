import { readFileSync } from 'node:fs';
import { beforeAll, expect, it } from 'vitest';
import { Names } from '../../../../blind/names';
import { Screen } from '../../../../blind/screen';
import { HOUR_MS } from '../../../../market/time';
import { builtIn, day, HOURLY, marketOf } from '../../../../testing/markets';
import { calling, LLM, play } from '../../../../testing/play';
import { Kit } from '../../kit';
import { catalogue } from './catalogue';
import { range, toolOf } from './entry';

/** A line is [tool, arguments, result, where the result is from]. */
const VECTORS = readFileSync(new URL('vectors.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const TOOLS = Object.fromEntries(catalogue().map((entry) => [entry.name, toolOf(entry)]));
const readsMarket = ([name, input]) =>
  'symbol' in input || ['get_market_clock', 'rank_returns'].includes(name);

/** The vectors saw the first 60 of these bars, so a tool that read past the clock would miss them. */
const barsOf = (k) =>
  range(64).map((i) => {
    const close = 100 + ((i * i * k) % 17) + (i * (k - 4)) / 2;
    const open = close - (i % 3) + 1;
    return [
      open,
      Math.max(open, close) + (i % 4),
      Math.min(open, close) - (i % 5),
      close,
      1000 + ((i * 37) % 200),
    ];
  });

let logged;
beforeAll(async () => {
  const times = range(64).map((hour) => new Date(day(0) + hour * HOUR_MS).toISOString());
  const market = marketOf(
    { AAA: barsOf(3), BBB: barsOf(5) },
    {},
    { times, calendar: HOURLY, venue: 'crypto-margin' },
  );
  const calls = VECTORS.filter(readsMarket);
  const replies = [
    calling(['select_tools', { task: 'Measure' }]),
    JSON.stringify({ tools: calls.map(([name]) => name) }),
    calling(...calls),
  ];
  const { of } = await play(
    market,
    { benchmark: 'livemace-tools', agent: LLM },
    ({ step, index }) => ([0, 60].includes(step) && replies[index]) || '<TRADE_DONE>',
  );
  logged = (step, name) => of('tool').find((use) => use.step === step && use.name === name);
});

const use = (name, input) => TOOLS[name].use(input, {});

it('has 150 tools or more, each tested, under its own name, and most of no relevance', () => {
  const names = catalogue().map(({ name }) => name);
  const base = new Kit({}).tools.map(({ name }) => name);
  expect(names.length).toBeGreaterThanOrEqual(150);
  expect(new Set([...names, ...base]).size).toBe(names.length + base.length);
  expect(new Set(VECTORS.map(([name]) => name))).toEqual(new Set(names));
  expect(catalogue().filter(({ description }) => description.length > 240)).toEqual([]);
  expect(catalogue().filter(({ relevance }) => relevance === 0).length).toBeGreaterThan(names.length / 2);
});

it('has no word that blind mode would withhold', () => {
  const dataset = builtIn('us-tech');
  const request = {
    messages: [],
    tools: Object.values(TOOLS).map(({ use: _, ...definition }) => definition),
  };
  expect(new Screen(Names.of(dataset, dataset.symbols)).request(request)).toEqual(request);
});

it.each(VECTORS)('%s of %j', (name, input, result) => {
  const { output } = readsMarket([name, input]) ? logged(60, name) : use(name, input);
  expect(JSON.parse(output)).toEqual({ result });
});

it('answers every indicator that has no bars, and says how many it needs', () => {
  for (const [name] of VECTORS.filter(readsMarket)) expect(logged(0, name).outcome, name).toBe('answered');
  expect(JSON.parse(logged(0, 'macd').output)).toEqual({
    result: null,
    note: 'AAA has 0 closed bars, and this needs 34.',
  });
});

it('shortens a period to the bars that there are, at no cost to VCR', async () => {
  const calls = [
    ['moving_averages', { symbol: 'X' }],
    ['rank_returns', {}],
    ['pair_correlation', { symbol: 'X', other: 'Y' }],
  ];
  const replies = [
    calling(['select_tools', { task: 'Measure' }]),
    JSON.stringify({ tools: VECTORS.filter(readsMarket).map(([name]) => name) }),
    calling(...calls),
  ];
  const { of, result } = await play(
    marketOf({ X: [10, 12, 17, 99], Y: [20, 21, 19, 99] }),
    { benchmark: 'livemace-tools', agent: LLM },
    ({ step, index }) => (step === 3 && replies[index]) || '<TRADE_DONE>',
  );
  const [, averages, ranks, pair] = of('tool').map(({ output }) => JSON.parse(output));
  expect(averages).toMatchObject({
    result: { simple: 14.5 },
    note: 'X has 3 closed bars, and this needs 21. The result is for a period of 2.',
  });
  expect(ranks.result).toEqual([
    { symbol: 'X', percent: 70 },
    { symbol: 'Y', percent: -5 },
  ]);
  expect(pair).toEqual({ result: null, note: 'They share 3 closed bars, and this needs 31.' });
  expect(result.process.VCR).toBe(1);
});

it.each([
  ['calculate', { expression: '1/0' }, 'no finite result'],
  ['calculate', { expression: 'constructor(1)' }, 'no number or known function'],
  ['calculate', { expression: '2 3' }, 'out of place'],
  ['day_of_week', { date: '2023-02-30' }, 'not on the calendar'],
  ['z_score', { values: [0.1, 0.1, 0.1], value: 1 }, 'do not vary'],
  ['internal_rate_of_return', { flows: [-1, 3, -2] }, 'exactly once'],
  ['base64_text', { text: '/w==', direction: 'decode' }, 'does not hold text'],
  ['replace_text', { text: 'a'.repeat(2000), phrase: 'a', replacement: 'b'.repeat(300) }, 'Ask for less'],
  ['factorial', { n: 1e9 }, 'Bad arguments: n'],
])('%s names what is wrong (%#)', (name, input, cause) => {
  expect(JSON.parse(use(name, input).output).error).toContain(cause);
});

/** The ends of what a schema allows, and values of other kinds. */
function extremes({ minimum = 5e-324, maximum, maxLength = 40, maxItems, items, type }, usual) {
  if (type === 'array')
    return [
      [],
      Array(maxItems).fill(usual[0]),
      ...extremes(items, usual[0]).map((one) => usual.map(() => one)),
    ];
  if (type === 'string')
    return ['', ' ', '\ud800', '__proto__', ...['(', '9', '-'].map((mark) => mark.repeat(maxLength))];
  return [minimum, maximum, 0, null];
}

it('never throws or answers at length, at the ends of its arguments', () => {
  const cases = new Map(VECTORS.filter((row) => !readsMarket(row)).map(([name, input]) => [name, input]));
  for (const [name, input] of cases)
    for (const [field, schema] of Object.entries(TOOLS[name].parameters.properties))
      for (const value of extremes(schema, input[field]))
        expect(use(name, { ...input, [field]: value }).output.length, name).toBeLessThan(12_100);
});
