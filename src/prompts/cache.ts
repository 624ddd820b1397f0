// Providers cache a request from its start up to the first byte that differs from the last one.
import { liquid } from '../agents/llm/template';

/** The same at every step of a run. */
const STEADY = new Set([
  ...['market_rules', 'output_format', 'currency_sign', 'starting_cash'],
  ...['finish_signal', 'trade_tools', 'symbol', 'name', 'bar', 'is_crypto'],
  ...['done_signal', 'round_length', 'sizing_rules', 'rulebook', 'rule_mode', 'tool_catalogue'],
]);

export interface CacheBreaker {
  name: string;
  line: number;
  column: number;
}

/** The variables of a system prompt that change from step to step, first to last. None in a broken template. */
export function cacheBreakers(text: string, known: string[], shuffled: boolean): CacheBreaker[] {
  // Unshuffled, the list changes only when a symbol lists.
  const changes = (name: string): boolean =>
    known.includes(name) && (name === 'symbols' ? shuffled : !STEADY.has(name));
  try {
    const { globals } = liquid.analyzeSync(liquid.parse(text), { partials: false });
    return Object.entries(globals)
      .filter(([name]) => changes(name))
      .flatMap(([name, uses]) =>
        uses.map(({ location }) => ({ name, line: location.row, column: location.col })),
      )
      .sort((a, b) => a.line - b.line || a.column - b.column);
  } catch {
    return [];
  }
}
