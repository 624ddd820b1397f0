import type { Money } from '../../exchange/money';
import { venueOf } from '../../exchange/terms';
import { cashText, VENUES } from '../../exchange/venue';
import type { Bar } from '../../market/dataset';
import { type VenueId, wallTime } from '../../market/hours';
import { DAY_MS } from '../../market/time';
import type { Spend } from '../../models/budget';
import type { Setup } from '../../run/spec';
import { decimal, dollars, priceText, signedPercent } from '../../text';

const trueMinus = (text: string): string => text.replace('-', '−');

export const NO_FIGURE = '–';

export function moneyText(money: Money, setup: Pick<Setup, 'venue' | 'rules'>): string {
  return trueMinus(cashText(venueOf(setup), money));
}

export function returnText(fraction: number | null): string {
  // Two routes to one return differ in the last bit, and a tie must round alike on every screen.
  return fraction === null ? NO_FIGURE : trueMinus(signedPercent(Number(fraction.toFixed(12))));
}

export function shareText(fraction: number | null, places = 1): string {
  return fraction === null ? NO_FIGURE : `${decimal(fraction * 100, places)}%`;
}

export function ratioText(ratio: number | null): string {
  return ratio === null ? NO_FIGURE : trueMinus(decimal(ratio, 2));
}

/** A quantity where there is no room for eight places. */
export function sizeText(quantity: number): string {
  const size = Math.abs(quantity);
  return trueMinus(decimal(quantity, 0, size >= 100 ? 2 : size >= 0.01 ? 4 : 8));
}

export function toneOf(change: number): string {
  return change > 0 ? 'up' : change < 0 ? 'down' : '';
}

/** Model bills run to fractions of a cent. */
export function billText(amount: number): string {
  return dollars(amount, amount > 0 && amount < 0.1 ? 4 : 2);
}

export function expectedBillText(amount: number | null): string {
  return amount === null ? 'price unknown' : amount === 0 ? 'free' : `about ${billText(amount)}`;
}

export function spendText({ billed, unpricedCalls }: Spend): string {
  if (unpricedCalls === 0) return billText(billed);
  return billed > 0 ? `over ${billText(billed)}` : 'unknown';
}

const COMPACT = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 3 });

export function compactText(count: number): string {
  return COMPACT.format(count);
}

export function barTexts({ open, high, low, close, volume }: Omit<Bar, 'time'>): string[] {
  const prices = Object.entries({ open, high, low, close }).map(
    ([name, price]) => `${name} ${priceText(price)}`,
  );
  return volume > 0 ? [...prices, `volume ${compactText(volume)}`] : prices;
}

export function durationText(ms: number): string {
  const seconds = Math.max(1, Math.round(ms / 1000));
  if (seconds < 90) return `${seconds} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${decimal(seconds / 3600, 1)} h`;
}

export function latencyText(ms: number): string {
  return ms < 1000 ? `${ms} ms` : `${decimal(ms / 1000, 1)} s`;
}

export const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');

/** In the venue's time zone. */
export function barTimeText(time: number, barMs: number, venue: VenueId): string {
  const { zone, zoneName } = VENUES[venue];
  const date = new Date(wallTime(time, barMs, zone));
  const day = `${date.getUTCDate()} ${MONTHS[date.getUTCMonth()]} ${date.getUTCFullYear()}`;
  return barMs >= DAY_MS ? day : `${day} ${date.toISOString().slice(11, 16)} ${zoneName}`;
}
