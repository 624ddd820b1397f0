import type { Desk } from '../../../agents/agent';
import { defineTool, refusal, type Tool, type ToolAnswer } from '../../../agents/tools/tool';
import { counted, percentText, quantityText } from '../../../text';
import { findTicker } from '../../common';
import { sizeOf } from '../sizing';
import { executeTrade, type Trade, tradeShape, tradeTool } from '../trade';

const TERMS = [
  'operation',
  'symbol',
  'direction',
  'size_mode',
  'target_portion_of_balance',
  'usd_amount',
  'close_ratio',
  'leverage',
] as const;

/** A stray zero or null says nothing. */
const termOf = (value: Trade[keyof Trade]): string => (value ? String(value).trim().toUpperCase() : '');

function differences(planned: Trade, called: Trade): string[] {
  // Spelling out what the plan leaves to a default changes nothing, since it is the plan's item that is sent.
  const implied: Partial<Trade> = {
    direction: planned.operation.startsWith('close') ? called.direction : 'long',
    size_mode: planned.size_mode ?? called.size_mode,
    close_ratio: 1,
    leverage: 1,
  };
  return TERMS.filter(
    (term) => termOf(planned[term] || implied[term]) !== termOf(called[term] || implied[term]),
  );
}

export function describeTrade(trade: Trade): string {
  const {
    operation,
    direction,
    symbol,
    target_portion_of_balance: portion,
    usd_amount,
    close_ratio,
    leverage,
  } = trade;
  return [
    [operation.replace('_', ' '), direction, symbol].filter(Boolean).join(' '),
    portion && `${percentText(portion)} of cash`,
    usd_amount && `amount ${quantityText(usd_amount)}`,
    close_ratio && `${percentText(close_ratio)} of the position`,
    leverage !== 1 && leverage && `${leverage}×`,
  ]
    .filter(Boolean)
    .join(', ');
}

/** Why a trade could never be sent, whatever the account holds. */
export function flawOf(trade: Trade, desk: Desk): string | undefined {
  const { operation, symbol } = trade;
  if (operation === 'hold') return undefined;
  const size = sizeOf(trade);
  if (typeof size === 'string') return size;
  if (!symbol?.trim()) return operation === 'close_all' ? undefined : `"${operation}" needs a symbol.`;
  return findTicker(desk, symbol) ? undefined : `There is no symbol "${symbol}" in this market.`;
}

/** A trade that was filled in part went through, and has a problem too. */
interface Sent {
  through: boolean;
  problem: string;
}

function sentOf({ outcome, output }: ToolAnswer): Sent {
  const told: {
    error?: string;
    note?: string;
    problems?: string[];
    fills?: { note?: string }[];
    executed?: boolean;
  } = JSON.parse(output);
  const notes = told.executed ? (told.fills ?? [told]).map(({ note }) => note) : [];
  const problem = [told.error, ...notes, ...(told.problems ?? [])].filter(Boolean).join(' ');
  return { through: outcome === 'answered', problem };
}

/** A plan on its way to the exchange: each trade once, in its order, and nothing else. */
export class Execution {
  readonly #sent: Sent[] = [];

  constructor(private readonly trades: Trade[]) {}

  get next(): Trade | undefined {
    return this.trades[this.#sent.length];
  }

  readonly tool: Tool = defineTool(tradeTool.name, tradeTool.description, tradeShape, (called, desk) => {
    const planned = this.next;
    if (!planned) return refusal('The plan has no trade left. Nothing was sent.');
    const wrong = differences(planned, called);
    if (wrong.length > 0)
      return refusal(
        `Nothing was sent: this differs from trade ${this.#sent.length + 1} of the plan in ${wrong.join(', ')}. It is ${JSON.stringify(planned)}`,
      );
    const result = executeTrade(planned, desk);
    this.#sent.push(sentOf(result));
    return result;
  });

  /** Whether there was something to trade, and none of it went through. */
  get cameToNothing(): boolean {
    const orders = this.trades.flatMap(({ operation }, place) => (operation === 'hold' ? [] : place));
    return orders.length > 0 && !orders.some((place) => this.#sent[place]?.through);
  }

  /** Undefined when all of it was carried out. */
  get shortfall(): string | undefined {
    const missed = this.trades.flatMap((trade, place) => {
      const { problem } = this.#sent[place] ?? { problem: 'It was never sent.' };
      return problem ? `Trade ${place + 1} (${describeTrade(trade)}): ${problem}` : [];
    });
    if (missed.length === 0) return undefined;
    return `${this.trades.length - missed.length} of the plan's ${counted(this.trades.length, 'trade')} went through in full. ${missed.join(' ')}`;
  }
}
