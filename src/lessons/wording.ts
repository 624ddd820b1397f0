// A slide's text, with the scene's figures put in.
import { Liquid } from 'liquidjs';
import { problemOf, liquid as prompts } from '../agents/llm/template';
import { amountText } from '../exchange/venue';
import { decimal, signedPercent } from '../text';
import { LONGEST, type Slide } from './lesson';

// It has the prompts' limits, and only the tags and filters that they may use.
const liquid = new Liquid({ ...prompts.options, lenientIf: false, renderLimit: 500 });
for (const tag of Object.keys(liquid.tags)) if (!prompts.tags[tag]) delete liquid.tags[tag];
for (const name of Object.keys(liquid.filters)) if (!prompts.filters[name]) delete liquid.filters[name];

const DAY = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long', timeZone: 'UTC' });

function amountWords(amount: number, sign: string): string {
  const size = Math.abs(amount);
  if (size < 1e6) return amountText({ sign }, amount, size >= 100 || Number.isInteger(amount) ? 0 : 2);
  const [unit, name] = size < 1e9 ? [1e6, 'million'] : [1e9, 'billion'];
  return `${amountText({ sign }, amount / unit, 0, 1)} ${name}`;
}

export const FILTERS = {
  signed: (fraction) => signedPercent(fraction),
  percent: (fraction) => `${decimal(fraction * 100, 0, 2)}%`,
  bp: (bps) => `${decimal(bps, Math.abs(bps) < 100 ? 1 : 0)}\u00a0bp`,
  count: (count) => decimal(count, 0, Math.abs(count) < 100 ? 1 : 0),
  money: amountWords,
  price: (price, sign) => amountText({ sign }, price),
  day: (time) => DAY.format(time),
} satisfies Record<string, (value: number, sign: string) => string>;

for (const [name, write] of Object.entries(FILTERS)) {
  liquid.registerFilter(name, function (value: unknown) {
    if (typeof value !== 'number' || !Number.isFinite(value))
      throw new Error(`the filter "${name}" needs a number`);
    return write(value, String(Reflect.get(this.context.environments, 'currency_sign'))).replace('-', '−');
  });
}

export interface Wording {
  text: string;
  limits: string;
  question: string;
  reveal: string;
  choices: { label: string; right: boolean }[];
  /** Of a question that asks for a number. */
  answer?: number;
}

/** Hands each of a slide's templates to `fill`, with its place. */
function eachTemplate(
  { text, limits = '', prediction }: Slide,
  fill: (place: string, template: string) => string,
): Wording {
  const answer =
    prediction?.number && fill('prediction, number, answer', `{{ ${prediction.number.answer} | json }}`);
  return {
    text: fill('text', text),
    limits: fill('limits', limits),
    question: fill('prediction, question', prediction?.question ?? ''),
    reveal: fill('prediction, reveal', prediction?.reveal ?? ''),
    choices: (prediction?.choices ?? []).map(({ label, when }, place) => ({
      label: fill(`prediction, choices ${place + 1}, label`, label),
      right: fill(`prediction, choices ${place + 1}, when`, `{% if ${when} %}yes{% endif %}`) === 'yes',
    })),
    answer: answer === undefined ? undefined : Number(answer),
  };
}

export function syntaxProblems(slide: Slide): string[] {
  const problems: string[] = [];
  eachTemplate(slide, (place, template) => {
    try {
      liquid.parse(template);
    } catch (error) {
      problems.push(`${place}: ${problemOf(error).message}`);
    }
    return '';
  });
  return problems;
}

export function wordingOf(slide: Slide, figures: object): Wording {
  const wording = eachTemplate(slide, (place, template) => {
    try {
      const filled: string = liquid.parseAndRenderSync(template, { ...figures }).trim();
      if (filled.length > LONGEST.text) throw new Error('it writes too much');
      return filled;
    } catch (error) {
      throw new Error(`${place}: ${problemOf(error).message}`);
    }
  });
  if (Number.isNaN(wording.answer)) throw new Error('prediction, number, answer: it is not a number here');
  return wording;
}
