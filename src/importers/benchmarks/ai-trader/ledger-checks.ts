import { findSeries } from '../../../market/dataset';
import { counted, priceText, quantityText } from '../../../text';
import { type Anomalies, type Check, type Evidence, withSummary } from './audit';
import { latestAt } from './labels';
import type { Entry } from './ledger';

/** The ledger keeps cash to four places. */
const CASH_NOISE = 2e-4;
const STAR_MINIMUM = 200;

function at({ time, line }: Entry, text: string): Anomalies[number] {
  return { time, text: `Ledger line ${line}: ${text}` };
}

function orderText({ side, amount, symbol }: NonNullable<Entry['order']>): string {
  return `the ${side === 'buy' ? 'purchase' : 'sale'} of ${quantityText(amount)} ${symbol}`;
}

/** Fills on the chosen days that were not at their bar's open, each with both prices. */
function oddFills({ entries, prices }: Evidence, onDay: (date: string) => boolean, cause: string): Anomalies {
  return entries.flatMap((entry) => {
    const { order, trade, time, date } = entry;
    if (!order || !trade || !onDay(date)) return [];
    const series = findSeries(prices, trade.symbol);
    const open = series.open[Math.max(0, latestAt(series.time, time))];
    if (Math.abs(trade.quantity * trade.price - order.amount * open) < CASH_NOISE) return [];
    const both = `filled at ${priceText(trade.price)}, ${cause}. This bar opens at ${priceText(open)}.`;
    return [at(entry, `${orderText(order)} ${both}`)];
  });
}

const dailyOpenFills: Check = (evidence) => {
  const { hourlyFrom = '' } = evidence.market;
  const cases = oddFills(evidence, (date) => date < hourlyFrom, "the day's opening price");
  return withSummary(
    cases,
    `Before ${hourlyFrom} the agent took one step a day, and the record was relabelled as hourly. That leaves ${counted(cases.length, 'fill')} at the day's opening price, away from the labelled bar. The day's text is shown at each bar that has its trades.`,
  );
};

const revisedPrices: Check = (evidence) => {
  const { hourlyFrom = '' } = evidence.market;
  const cases = oddFills(evidence, (date) => date >= hourlyFrom, 'a price that was revised later');
  return withSummary(cases, `The source later revised the price behind ${counted(cases.length, 'fill')}.`);
};

const restarts: Check = ({ entries }) => {
  const seen = new Set<number>();
  const cases: Anomalies = [];
  for (const [index, entry] of entries.entries()) {
    const { parent, id, order, trade, survives } = entry;
    if (parent && parent !== entries[index - 1])
      cases.push(
        at(entry, `the run restarts from the account of ${parent.date}, and drops what came since.`),
      );
    if (seen.has(id)) cases.push(at(entry, `its id, ${id}, was used before.`));
    if (order && trade && !survives)
      cases.push(at(entry, `${orderText(order)} at ${priceText(trade.price)} was thrown away by a restart.`));
    seen.add(id);
  }
  const lost = entries.filter(({ trade, survives }) => trade && !survives).length;
  return withSummary(
    cases,
    `The run restarted from an older account, which repeated ids and threw away ${counted(lost, 'trade')}. The published figures still count the abandoned lines.`,
  );
};

const sameDaySales: Check = ({ entries, market }) => {
  if (market.venue !== 'cn-a-shares') return [];
  const bought = new Map<string, number>();
  const cases: Anomalies = [];
  for (const entry of entries) {
    const { order, trade, parent, date, survives } = entry;
    if (!order || !trade || !survives) continue;
    const key = `${date} ${trade.symbol}`;
    const today = bought.get(key) ?? 0;
    const free = Math.max(0, (parent?.holdings[trade.symbol] ?? 0) - today);
    if (trade.side === 'buy') bought.set(key, today + trade.quantity);
    else if (trade.quantity > free)
      cases.push(at(entry, `${orderText(order)} breaks T+1: ${quantityText(free)} could be sold that day.`));
  }
  return withSummary(
    cases,
    `T+1 forbids selling shares on the day that they were bought. The exchange would have refused ${counted(cases.length, 'sale')}.`,
  );
};

const smallStarBuys: Check = ({ entries }) => {
  const cases = entries.flatMap((entry) => {
    const { order, trade } = entry;
    if (!order || trade?.side !== 'buy' || !/^688\d{3}\.SH$/.test(trade.symbol)) return [];
    return trade.quantity < STAR_MINIMUM
      ? [at(entry, `${orderText(order)} is under the STAR Market's minimum of ${STAR_MINIMUM} shares.`)]
      : [];
  });
  return withSummary(
    cases,
    `The STAR Market takes no purchase under ${STAR_MINIMUM} shares, and would have refused ${counted(cases.length, 'order')}.`,
  );
};

const emptyOrders: Check = ({ entries }) => {
  const cases = entries.flatMap((entry) =>
    entry.order && !entry.trade
      ? [at(entry, `an order to ${entry.order.side} zero ${entry.order.symbol} changed nothing.`)]
      : [],
  );
  return withSummary(cases, `The ledger has ${counted(cases.length, 'order')} for a zero amount.`);
};

const unrecordedBars: Check = ({ entries, prices }) => {
  const recorded = new Set(entries.map(({ time }) => time));
  const cases = [...prices.times]
    .filter(
      (time) => time > entries[1].time && time < entries[entries.length - 1].time && !recorded.has(time),
    )
    .map((time) => ({ time, text: 'The ledger has no line for this bar.' }));
  return withSummary(cases, `The ledger skips ${counted(cases.length, 'bar')}.`);
};

export const LEDGER_CHECKS = [
  dailyOpenFills,
  revisedPrices,
  restarts,
  sameDaySales,
  smallStarBuys,
  emptyOrders,
  unrecordedBars,
];
