import type { Money } from '../../exchange/money';
import { cashText, VENUES } from '../../exchange/venue';
import type { BenchReport } from '../../lab/bench';
import type { Part } from '../../lab/bench-parts';
import { counted, decimal } from '../../text';
import { layerColour } from '../lab/wording';
import { barTimeText } from '../shared/format';
import type { Palette } from '../shared/palette';

export const PART_NAMES: Record<Part | 'total', string> = {
  fees: 'Fees',
  spread: 'Spread',
  depth: 'Depth',
  impact: 'Impact',
  drift: 'Price drift',
  total: 'Shortfall',
};

/** The cost lab's colours. Drift is what delay is there. */
export function partColour(part: Part, colours: Palette): string {
  return layerColour(part === 'drift' ? 'delay' : part, colours);
}

export function signedBps(bps: number): string {
  const size = decimal(Math.abs(bps), 1);
  return `${bps < 0 && size !== '0.0' ? '−' : ''}${size} bp`;
}

export function costText({ venue }: BenchReport, money: Money): string {
  return cashText(VENUES[venue], money).replace('-', '−');
}

export function unitsText({ venue }: Pick<BenchReport, 'venue'>, quantity: number): string {
  return counted(quantity, VENUES[venue].unit);
}

export function volumeShareText(share: number): string {
  return `${decimal(Number((share * 100).toPrecision(2)), 0, 10)}%`;
}

export function timeText({ barMs, venue }: BenchReport, time: number): string {
  return barTimeText(time, barMs, venue);
}
