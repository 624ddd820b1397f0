// Where each position has a leverage of its own. The ledger's cash moves by whole trades as everywhere else,
// and margin, loans and free cash are worked out from the positions.
import type { Entry, Position } from './ledger';
import { type Money, roundMoney } from './money';
import type { Side } from './orders';
import type { Bill } from './pricing';

export const LEAST_SHORT_LEVERAGE = 2;

type Held = Pick<Position, 'quantity' | 'entry'>;

/** A position at 1× is paid for in full, and uses no margin. */
export function marginOf({ entry }: Held): Money {
  return entry && entry.leverage > 1 ? roundMoney(entry.cost / entry.leverage) : 0;
}

/** The part of its cost that is borrowed. */
export function loanOf(held: Held): Money {
  return held.entry && held.entry.leverage > 1 ? held.entry.cost - marginOf(held) : 0;
}

/** The ledger's cash as if a leveraged position had moved only its margin. */
export function freeCashOf(cash: Money, positions: Iterable<Held>): Money {
  let free = cash;
  for (const held of positions)
    if (held.entry) free += held.quantity > 0 ? loanOf(held) : -held.entry.cost - marginOf(held);
  return free;
}

/** The entry of the position that a trade on `side` would add to. */
export function entryAddedTo({ quantity, entry }: Held, side: Side): Entry | undefined {
  return quantity > 0 === (side === 'buy') ? entry : undefined;
}

/** An order that names none adds at the position's, and opens at the least that its side allows. */
export function leverageFor(held: Held, { side, leverage }: { side: Side; leverage?: number }): number {
  return entryAddedTo(held, side)?.leverage ?? leverage ?? (side === 'buy' ? 1 : LEAST_SHORT_LEVERAGE);
}

/** What changed hands, before fees. */
export function tradedOf(side: Side, { cash, commission, tax }: Bill): Money {
  return (side === 'buy' ? -1 : 1) * (cash + commission + tax);
}
