import type { Broker } from '../exchange/exchange';
import type { Money } from '../exchange/money';
import type { Instruction, Order } from '../exchange/orders';
import { cleanQuantity } from '../exchange/quantity';
import { isStock } from '../exchange/terms';
import type { MarketView } from '../market/feed';
import type { Archive } from '../market/newswire';
import type { Ticker } from '../market/ticker';
import type { AskModel, Message } from '../models/reply';
import type { AgentEvent, RunEvent } from '../run/events';
import type { Memory } from './llm/memory';

/** All that an agent can see and do. */
export interface Desk {
  readonly market: MarketView;
  readonly broker: Broker;
  readonly startingCash: Money;
  /** The agent's last decision, and everything that has happened since. */
  readonly recent: readonly RunEvent[];
  readonly memory: Memory;
  record(event: AgentEvent): void;
  /** Only on a masked desk. See `sizeOrder`. */
  sizeInRealUnits?(ticker: Ticker, work: Sizing): number;
}

type Sizing = (desk: Desk, ticker: Ticker) => number;

/** For a scaffold that works out a quantity itself. It does so on real lots and prices, so a mask changes no fill. */
export function sizeOrder(desk: Desk, ticker: Ticker, work: Sizing): number {
  return desk.sizeInRealUnits ? desk.sizeInRealUnits(ticker, work) : work(desk, ticker);
}

/** Called at each bar's open. Scripted agents return nothing, so their steps await nothing. */
export type Agent = (desk: Desk) => Promise<void> | undefined;

/** Turns a role's templates and a step's variables into its request. */
export type Render = (role: string, variables: object) => Message[];

/** What the run hands an agent once, beside its desk. All of it is cut at the clock but `nextMove`. */
export interface Facilities {
  /** The time of each step. */
  times: Float64Array;
  /** In a forward test's record, where no step is known to be the last. */
  openEnded?: boolean;
  ask: AskModel;
  render: Render;
  archive: Archive;
  /** The one channel from the future: the return to the next bar, for as long as that bar is in the warm-up. */
  nextMove(ticker: Ticker): number | undefined;
}

export function sendMarketOrder(
  desk: Desk,
  side: Order['side'],
  ticker: Ticker,
  quantity: number,
  reason?: string,
): void {
  if (quantity > 0)
    desk.broker.submit(
      { action: 'trade', side, symbol: ticker.symbol, quantity, kind: 'market', reason },
      ticker.index,
    );
}

export function recordDecision(desk: Desk, instructions: Instruction[]): void {
  const outcome = instructions.some(({ action }) => action !== 'hold') ? 'traded' : 'held';
  const reason = instructions.flatMap((instruction) => instruction.reason ?? []).join('\n');
  desk.record({ type: 'decision', step: desk.market.step, outcome, reason });
}

/** Records a decision, then sends its orders. */
export function carryOut(desk: Desk, instructions: Instruction[]): void {
  recordDecision(desk, instructions);
  for (const instruction of instructions) desk.broker.submit(instruction);
}

/** The part of a long position that T+1 does not hold back. */
export function settledShares({ broker }: Desk, ticker: Ticker): number {
  const { quantity, unsettled } = broker.position(ticker);
  return cleanQuantity(quantity - unsettled);
}

/** An equal share is kept for it: a closed stock's waits for its market to open. */
export function isInvestable({ broker }: Desk, ticker: Ticker): boolean {
  return ticker.trading || isStock(broker.terms, ticker);
}

export function investableTickers(desk: Desk): Ticker[] {
  return desk.market.tickers.filter((ticker) => isInvestable(desk, ticker));
}

export function tradingTickers(desk: Desk): Ticker[] {
  return desk.market.tickers.filter((ticker) => ticker.trading);
}
