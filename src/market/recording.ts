import type { Dataset } from './dataset';

/** One line of a ledger that another program kept. With neither field, the agent did not trade. */
export interface LedgerLine {
  /** The start of its bar. */
  time: number;
  /** Quantity times price is the cash that moved. */
  trade?: { side: 'buy' | 'sell'; symbol: string; quantity: number; price: number };
  /** The account after a line that a later restart threw away. The published figures still count it. */
  abandoned?: { cash: number; holdings: Record<string, number> };
}

/** A run that somebody else made on a dataset. */
export interface Recording {
  model: string;
  /** ISO dates of its first and last step. */
  start: string;
  end: string;
  cash: number;
  /** In the ledger's order, without its opening line. */
  lines: LedgerLine[];
  /** What the model wrote, by the start of the bar that it belongs to. */
  reasoning: { time: number; text: string }[];
  /** What is wrong with the record, in sentences: at one bar, or with a null time in the whole run. */
  anomalies: { time: number | null; text: string }[];
}

export function findRecording({ name, recordings = [] }: Dataset, model: string): Recording {
  const recording = recordings.find((candidate) => candidate.model === model);
  if (recording) return recording;
  const models = recordings.map((one) => one.model).join(', ');
  throw new Error(`"${name}" has no recorded run of ${model}. It has ${models || 'none'}.`);
}

/** A recording may be cut short, but its later trades make no sense without the earlier ones. */
export function checkRecording(
  dataset: Dataset,
  model: string,
  { start }: { start: string },
  symbols: string[],
): Recording {
  const recording = findRecording(dataset, model);
  if (start > recording.start) throw new Error(`The recording of ${model} must start by ${recording.start}.`);
  const absent = recording.lines.find(({ trade }) => trade && !symbols.includes(trade.symbol))?.trade;
  if (absent)
    throw new Error(`The recording of ${model} trades ${absent.symbol}, so that symbol cannot be left out.`);
  return recording;
}
