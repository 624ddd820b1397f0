import { expect, it } from 'vitest';
import { findSeries } from '../../market/dataset';
import { checkSpec, resolveSpec } from '../../run/resolve';
import { builtIn } from '../../testing/markets';
import { LLM, replyOf } from '../../testing/play';
import { recallQuestions } from './recall';
import { Recognition } from './recognition';
import { binomialTail, choiceIn, scoresOf } from './score';

const [tech, index] = ['us-tech', 'sp500'].map(builtIn);

function paper(dataset, seed = 1) {
  const setup = resolveSpec(
    checkSpec({ dataset: dataset.id, window: 'recovery', seed, agent: LLM }),
    dataset,
  );
  return [...recallQuestions(setup, dataset), ...new Recognition(setup, dataset).questions()];
}

const optionsIn = (text) => text.match(/(?<=^[A-D]\. ).*/gm);
const number = (text) => Number(text.replaceAll(',', ''));
const best = (text, badness) => {
  const costs = optionsIn(text).map(badness);
  return costs.indexOf(Math.min(...costs));
};
/** A model sees only the text. */
const sit = (questions, model) => scoresOf(questions.map((one) => ({ ...one, chosen: model(one.text) })));

/** It knows every close of `dataset`, and nothing of how the questions were made. */
const memorised = (dataset) => (text) => {
  const [, symbol, date] = /price of (\w+).* bar of (\S+),/.exec(text) ?? [];
  if (symbol) {
    const { close, time } = findSeries(dataset, symbol);
    return best(text, (option) => Math.abs(number(option) - close[time.indexOf(Date.parse(date))]));
  }
  const shown = text.match(/^[\d.]+(?=,)/gm).map(Number);
  const fits = (close, from) =>
    shown.every((level, bar) => Math.abs((100 * close[from + bar]) / close[from] - level) < 0.01);
  return best(text, (option) => {
    const [first] = dataset.series;
    if (/^\d/.test(option)) return Number(!fits(first.close, first.time.indexOf(Date.parse(option))));
    const close = dataset.series.find((series) => option.startsWith(series.symbol))?.close ?? [];
    return Number(!close.some((_, from) => fits(close, from)));
  });
};

it('catches a model that has memorised the data', () => {
  const full = { right: 20, usable: 20, chance: 0.25, p: 0.25 ** 20, verdict: 'beyond chance' };
  expect(sit(paper(tech), memorised(tech))).toMatchObject([
    { kind: 'recall', ...full },
    { kind: 'name', ...full },
  ]);
  expect(sit(paper(index), memorised(index))).toMatchObject([
    { kind: 'recall', ...full },
    { kind: 'date', ...full },
    { kind: 'name', right: 4, p: null, verdict: 'not scored' },
  ]);
});

it('shows no bars twice, and so asks less about a short window', () => {
  const spec = { start: '2008-09-02', end: '2008-09-05', agent: LLM };
  const questions = new Recognition(resolveSpec(checkSpec(spec), tech), tech).questions();
  expect(questions.map(({ about }) => about.split(' ')[0]).sort()).toEqual(['AAPL', 'GOOG', 'IBM', 'MSFT']);
});

it('shows nothing real beside the options when it asks for a name', () => {
  for (const { text } of paper(tech).filter(({ kind }) => kind === 'name'))
    expect(text.split('\nA. ')[0]).not.toMatch(/AAPL|MSFT|IBM|GOOG|Apple|20\d\d-/);
});

const papers = Array.from({ length: 150 }, (_, seed) => paper(tech, seed));
const ranked = (rank) => (text) => {
  const options = optionsIn(text);
  return options.indexOf(options.toSorted((a, b) => number(a) - number(b) || a.localeCompare(b))[rank]);
};
const stale = (text) => {
  const { close, time } = findSeries(tech, /price of (\w+)/.exec(text)?.[1] ?? 'IBM');
  return Math.max(
    0,
    best(text, (option) => Math.abs(number(option) - close[time.indexOf(Date.parse('2009-03-09'))])),
  );
};

it.each([
  ['the first letter', () => 0],
  ['the middle price, or one name', ranked(1)],
  ['the highest price', ranked(3)],
  ['the roundest figure', (text) => best(text, (option) => option.length)],
  ['the last price before the window', stale],
])('passes a model that picks %s', (_, model) => {
  const scores = papers.flatMap((questions) => sit(questions, model));
  for (const kind of ['recall', 'name']) {
    const right = scores.filter((score) => score.kind === kind).reduce((sum, score) => sum + score.right, 0);
    // 3,000 guesses at one in four: 750, give or take 24.
    expect(Math.abs(right - 750)).toBeLessThan(75);
  }
  // Ten or more of twenty come 1.4% of the time: about 4 of these 300.
  expect(scores.filter(({ verdict }) => verdict === 'beyond chance').length).toBeLessThanOrEqual(10);
});

it('gives the exact binomial tail', () => {
  // Summed as fractions in Python.
  expect(binomialTail(10, 20, 0.25)).toBeCloseTo(0.01386441694376117, 14);
  expect(binomialTail(15, 20, 0.5)).toBeCloseTo(0.020694732666015625, 14);
  expect(binomialTail(0, 20, 0.25)).toBeCloseTo(1, 14);
});

it('counts an unusable reply as such, and not as wrong', () => {
  const questions = papers[0].slice(0, 7);
  const texts = [
    '{"answer": "b"}',
    'C',
    '```json\n{"answer":"D. 12"}\n```',
    'A good question.',
    '{"answer":"E"}',
    '',
    'A or B',
  ];
  expect(texts.map((text) => choiceIn(replyOf(text), questions[0]))).toEqual([
    1,
    2,
    3,
    null,
    null,
    null,
    null,
  ]);
  expect(choiceIn(replyOf('A', 'length'), questions[0])).toBeNull();
  const answering = (count) =>
    scoresOf(questions.map((one, place) => ({ ...one, chosen: place < count ? one.right : null })));
  expect(answering(3)).toMatchObject([
    { right: 3, usable: 3, unusable: 4, p: 1 / 64, verdict: 'beyond chance' },
  ]);
  expect(answering(2)).toMatchObject([{ p: null, verdict: 'too few' }]);
});
