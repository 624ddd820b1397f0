import { VENUES } from '../exchange/venue';
import type { CorporateAction, Series } from '../market/dataset';
import type { World } from './climate';
import { type Company, QUARTER_DAYS } from './companies';
import { Dice, exp } from './dice';
import type { Release } from './news';
import { pathOf } from './path';

type Band = [low: number, high: number];

/** Under this, a tenth of an A-share's price is less than a tick and it could never move again. */
const LEAST_A_SHARE = 0.1;
/** A bar that is locked at its limit from open to close has almost nobody on one side. */
const LOCKED_VOLUME = 0.1;

/** Ten per cent either way, rounded half up. On an ex-date it holds from the close with or without the dividend. */
function limitBand(close: number, dividend: number): Band {
  const limit = (price: number, tenths: number): number =>
    Math.floor((Math.round(price * 100) * tenths + 5) / 10) / 100;
  return [Math.max(limit(close, 9), LEAST_A_SHARE), limit(close - dividend, 11)];
}

/** Turns a company's path into the bars that its venue would print. */
export function seriesFor(world: World, company: Company, releases: Release[]): Series {
  const { recipe, timetable, climate } = world;
  const { slots, times } = timetable;
  const venue = VENUES[recipe.venue];
  const { gap, move, spread } = pathOf(world, company, releases);
  const dice = new Dice(recipe.seed, 'bars', company.symbol);
  const [open, high, low, close, volume] = Array.from({ length: 5 }, () => new Float64Array(times.length));
  const actions: CorporateAction[] = [];

  let band: Band = [0, Infinity];
  const quote = (price: number): number => {
    const ticks = Math.round(1 / venue.tickAt(price));
    return Math.min(Math.max(Math.max(1, Math.round(price * ticks)) / ticks, band[0]), band[1]);
  };
  const inLots = (quantity: number): number =>
    venue.unit === 'coin' ? Math.ceil(quantity * 1000) / 1000 : Math.ceil(quantity / venue.lot) * venue.lot;

  // What the price would be with no tick and no limit. A move that a limit holds back comes the next day.
  let value = company.firstPrice;
  for (let bar = 0; bar < times.length; bar++) {
    const slot = bar % slots.length;
    if (slot === 0) {
      const last = bar > 0 ? close[bar - 1] : quote(value);
      const due = (bar / slots.length) % QUARTER_DAYS === company.dividendDay;
      const dividend = due ? Math.round(last * company.payout * 100) / 100 : 0;
      if (dividend > 0) actions.push({ time: times[bar], split: 1, dividend });
      value *= 1 - dividend / last;
      if (recipe.venue === 'cn-a-shares') band = limitBand(last, dividend);
    }
    const opening = value * exp(gap[bar]);
    value = opening * exp(move[bar]);
    const wick = (): number => 1 + 0.45 * spread[bar] * Math.abs(dice.bell());
    open[bar] = quote(opening);
    close[bar] = quote(value);
    high[bar] = quote(Math.max(opening, value) * wick());
    low[bar] = quote(Math.min(opening, value) / wick());

    const normal = company.dailyVolume * slots[slot].share * climate.volume[bar];
    const surge = 0.65 + 0.45 * Math.min(Math.abs(move[bar]) / spread[bar], 10);
    const locked = low[bar] === band[1] || high[bar] === band[0];
    volume[bar] = inLots(normal * (locked ? LOCKED_VOLUME : surge) * exp(0.2 * dice.bell()));
  }
  for (const { bar, traded } of releases) if (traded > 0) volume[bar] = inLots(volume[bar] + traded);
  return { symbol: company.symbol, time: times, open, high, low, close, volume, actions };
}
