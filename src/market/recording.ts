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
