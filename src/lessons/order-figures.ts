import { VENUES } from '../exchange/venue';
import type { BenchReport } from '../lab/bench';
import type { Typical } from '../lab/bench-average';
import type { Execution } from '../lab/bench-plans';

/** Each way of trading an order, at its own moment and on average. Costs are measured from the arrival quote. */
export function orderFigures(report: BenchReport): object {
  const { symbol, time, quantity, quote, value, book, order, single, sliced, limit, average } = report;
  const { sign, moneyScale } = VENUES[report.venue];
  const once = ({ filled, averagePrice, money, bps }: Execution): object => ({
    filled,
    price: averagePrice,
    cost: money.total / moneyScale,
    bps: bps.total,
    drift_bps: bps.drift,
    trading_bps: bps.total - bps.drift,
  });
  const usually = ({ bps, deviationBps, cheaperShare }: Typical, moments: number): object => ({
    bps: bps.total,
    trading_bps: bps.total - bps.drift,
    swing_bps: deviationBps,
    // Two standard errors: a smaller gap between averages may be chance.
    noise_bps: (2 * deviationBps) / Math.sqrt(moments),
    cheaper: cheaperShare,
  });
  return {
    symbol,
    time,
    quantity,
    quote,
    value,
    currency_sign: sign,
    volume_share: report.volumeShare,
    bid: book?.bids[0]?.price ?? null,
    ask: book?.asks[0]?.price ?? null,
    order: { ...once(order), levels: order.levels, past_book: order.pastBook },
    market: once(single),
    sliced: { ...once(sliced), slices: sliced.slices },
    limit: { ...once(limit), at: report.limitPrice, wait: limit.wait, in_time: limit.atLimit.filled },
    average: average && {
      moments: average.moments,
      market: usually(average.single, average.moments),
      sliced: usually(average.sliced, average.moments),
      limit: { ...usually(average.limit, average.moments), in_time: average.limit.atLimitShare },
    },
  };
}
