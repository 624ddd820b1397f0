// The settings that the screen offers as further axes. Any other field is reached by its path.
import { BENCHMARKS } from '../benchmarks/catalogue';
import type { Option } from '../benchmarks/options';
import { COST_PRESETS } from '../exchange/cost-presets';
import { guardrailsSchema } from '../exchange/terms';
import { REASONING_EFFORTS } from '../models/settings';
import { HISTORY_MODES, type Setup } from '../run/spec';
import { counted } from '../text';
import type { Level } from './grid';
import { patchAt } from './patch';

/** Its levels are ticked from a list, or read from values typed with commas between. */
export type Setting = { name: string; group: 'Market' | 'Guardrails' | 'Model' | 'Scaffold' } & (
  | { choices: Level[] }
  | { example: string; hint?: string; level(value: string): Level }
);

function choices(path: string, values: [label: string, value: unknown][]): { choices: Level[] } {
  return { choices: values.map(([label, value]) => ({ label, patch: patchAt(path, value) })) };
}

const named = (noun: string, values: readonly string[]): [string, string][] =>
  values.map((value) => [`${noun} ${value}`, value]);

const onOff = (path: string, noun: string): { choices: Level[] } =>
  choices(path, [
    [`${noun} on`, true],
    [`${noun} off`, false],
  ]);

function numberIn(text: string): number {
  if (!/^(\d+\.?\d*|\.\d+)$/.test(text)) throw new Error(`"${text}" is not a number.`);
  return Number(text);
}

/** `blank` is the word that stands for null. */
function numbers(path: string, noun: string, example: string, { unit = '', blank = '' } = {}) {
  return {
    example,
    hint: blank ? `Numbers, or "${blank}".` : undefined,
    level(text: string): Level {
      if (text === blank) return { label: `${noun} ${blank}`, patch: patchAt(path, null) };
      const value = numberIn(text);
      const scaled = unit === '%' ? Number((value / 100).toPrecision(12)) : value;
      return { label: `${noun} ${value}${unit}`, patch: patchAt(path, scaled) };
    },
  };
}

function ofOption(name: string, option: Option): Setting {
  const [path, noun] = [`agent.options.${name}`, option.label.toLowerCase()];
  const head = { name: option.label, group: 'Scaffold' } as const;
  if ('min' in option) {
    const blank = option.default === null ? 'default' : '';
    return { ...head, ...numbers(path, noun, String(option.default ?? blank), { blank }) };
  }
  if (typeof option.default === 'boolean') return { ...head, ...onOff(path, noun) };
  return {
    ...head,
    example: '',
    hint: option.hint,
    level: (text) => ({ label: text, patch: patchAt(path, text) }),
  };
}

type Context = Pick<Setup, 'benchmark' | 'venue' | 'symbols' | 'guardrails'>;

/** By id. */
export function settingsFor({ benchmark, venue, symbols, guardrails }: Context): Record<string, Setting> {
  const { scaffold, published, singleAsset } = BENCHMARKS[benchmark];
  const presets = Object.entries(COST_PRESETS).filter(([, { venues }]) => venues.includes(venue));
  const limit = (field: string, name: string, example: string, unit = '%'): Setting => ({
    name: unit ? `${name}, %` : name,
    group: 'Guardrails',
    ...numbers(`guardrails.${field}`, name.toLowerCase(), example, { unit, blank: 'none' }),
  });
  const stocks: Setting = {
    name: 'Number of stocks',
    group: 'Market',
    example: [...new Set([1, Math.ceil(symbols.length / 2), symbols.length])].join(', '),
    hint: `The first of ${symbols.slice(0, 6).join(' ')}${symbols.length > 6 ? ' …' : ''}`,
    level(text) {
      const count = numberIn(text);
      if (!Number.isInteger(count) || count < 1 || count > symbols.length)
        throw new Error(
          `The set-up has ${counted(symbols.length, 'symbol')}, so choose from 1 to ${symbols.length}.`,
        );
      return { label: counted(count, 'stock'), patch: { symbols: symbols.slice(0, count) } };
    },
  };
  const all: Record<string, Setting | false | undefined> = {
    costs: {
      name: 'Costs',
      group: 'Market',
      ...choices(
        'costs',
        presets.map(([id, { name }]) => [name, id]),
      ),
    },
    commission: {
      name: 'Commission, bp',
      group: 'Market',
      ...numbers('costs.commissionBps', 'commission', '0, 10, 50', { unit: ' bp' }),
    },
    realistic: published && {
      name: 'Terms',
      group: 'Market',
      ...choices('realistic', [
        ['as published', false],
        ['realistic', true],
      ]),
    },
    stocks: !singleAsset && stocks,
    cash: { name: 'Starting cash', group: 'Market', ...numbers('cash', 'cash', '10000, 1000000') },
    news: scaffold.options.news?.label !== 'News' && {
      name: 'News',
      group: 'Market',
      ...onOff('news', 'news'),
    },
    blind: {
      name: 'Blind mode',
      group: 'Market',
      ...choices('blind', [
        ['named', false],
        ['blind', true],
      ]),
    },
    guardrails: Object.values(guardrails).some((value) => value !== null) && {
      name: 'Guardrails on or off',
      group: 'Guardrails',
      ...choices('guardrails', [
        ['guardrails on', guardrails],
        ['guardrails off', guardrailsSchema.parse({})],
      ]),
    },
    maxPosition: limit('maxPosition', 'Largest position', '20, 40, none'),
    maxOrder: limit('maxOrder', 'Largest order', '10, none'),
    tradesPerDay: limit('tradesPerDay', 'Trades a day', '2, none', ''),
    dailyLoss: limit('dailyLoss', 'Daily loss breaker', '3, none'),
    temperature: {
      name: 'Temperature',
      group: 'Model',
      ...numbers('agent.temperature', 'temperature', '0, 0.7', { blank: 'default' }),
    },
    reasoning: {
      name: 'Reasoning effort',
      group: 'Model',
      ...choices('agent.reasoningEffort', named('reasoning', REASONING_EFFORTS)),
    },
    output: {
      name: 'Output limit, tokens',
      group: 'Model',
      ...numbers('agent.maxOutputTokens', 'output limit', '1000, 4000'),
    },
    decideEvery: {
      name: 'Bars between decisions',
      group: 'Model',
      ...numbers('agent.decideEvery', 'decide every', '1, 5'),
    },
    historyBars: scaffold.id === 'sandbox' && {
      name: 'Bars shown',
      group: 'Scaffold',
      ...numbers('agent.historyBars', 'bars shown', '5, 30'),
    },
    history: scaffold.id === 'sandbox' && {
      name: 'Earlier decisions',
      group: 'Scaffold',
      ...choices('agent.history', named('history', HISTORY_MODES)),
    },
  };
  for (const [name, option] of Object.entries(scaffold.options))
    all[`option/${name}`] = ofOption(name, option);
  return Object.fromEntries(
    Object.entries(all).filter((entry): entry is [string, Setting] => Boolean(entry[1])),
  );
}

export function listed(text: string): string[] {
  return text.split(',').flatMap((value) => value.trim() || []);
}

/** Values are JSON with commas between. Plain words need no quotes. */
export function fieldLevels(path: string, text: string): Level[] {
  if (!/^\w+(\.\w+)*$/.test(path))
    throw new Error('Name a field of the run spec, such as disturbances.halts.');
  const read = (json: string): unknown[] | undefined => {
    try {
      return JSON.parse(`[${json}]`);
    } catch {
      return undefined;
    }
  };
  if (!read(text) && /["[{]/.test(text)) throw new Error('The values are not JSON with commas between.');
  return (read(text) ?? listed(text).flatMap((word) => read(word) ?? word)).map((value) => ({
    label: `${path.split('.').at(-1)} ${typeof value === 'string' ? value : JSON.stringify(value)}`.slice(
      0,
      80,
    ),
    patch: patchAt(path, value),
  }));
}
