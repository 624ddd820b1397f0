import { type Money, roundMoney } from './money';

export interface Position {
  quantity: number;
  /** What the position cost, all costs included, less the dividends that it has paid. */
  basis: Money;
}

/** Cash and positions. Every fill, split and dividend settles here. */
export class Ledger {
  realised: Money = 0;
  readonly positions: Position[];

  constructor(
    public cash: Money,
    symbols: number,
  ) {
    this.positions = Array.from({ length: symbols }, () => ({ quantity: 0, basis: 0 }));
  }

  /** Shares and cash change hands. Cash that comes with no shares, a dividend, lowers the basis. */
  settle(symbol: number, shares: number, cash: Money): void {
    const position = this.positions[symbol];
    if (shares < 0) {
      const released = roundMoney(position.basis * (-shares / position.quantity));
      position.basis -= released;
      this.realised += cash - released;
    } else {
      position.basis -= cash;
    }
    position.quantity += shares;
    this.cash += cash;
  }

  split(symbol: number, ratio: number): void {
    this.positions[symbol].quantity *= ratio;
  }

  copy(): Ledger {
    const copy = new Ledger(this.cash, 0);
    copy.realised = this.realised;
    copy.positions.push(...this.positions.map((position) => ({ ...position })));
    return copy;
  }
}
