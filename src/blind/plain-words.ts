import { PROMPT_PRESETS } from '../agents/llm/presets';
import { BENCHMARKS } from '../benchmarks/catalogue';

/** What files of prices are called, beyond the words of our prompts. */
const FILE_WORDS = `amount asset assets bar bars candles chart close daily data dataset date download export file high
  historical history hourly index low market month ohlc ohlcv open price prices quarter quote quotes sample series
  share shares sheet stock stocks table test ticker trades value values volume weekly year`;

const wordsOf = (text: string): string[] => text.toLowerCase().match(/\p{L}+|\d+/gu) ?? [];
let known: Set<string> | undefined;

/** An imported file's name becomes its symbol, and "prices" or "Market data" names no company. */
export function isPlain(symbol: string): boolean {
  known ??= new Set(
    wordsOf(
      JSON.stringify([
        FILE_WORDS,
        PROMPT_PRESETS,
        Object.values(BENCHMARKS).map(({ scaffold }) =>
          Object.values(scaffold.roles).map(({ prompt }) => prompt),
        ),
      ]).replaceAll('\\n', ' '),
    ),
  );
  return !/^[^a-z]*[A-Z][^a-z]*$/.test(symbol) && wordsOf(symbol).every((word) => known?.has(word));
}
