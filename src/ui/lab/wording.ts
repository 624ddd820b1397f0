import { amountText } from '../../exchange/venue';
import type { Layer } from '../../lab/breakdown';
import type { LabReport } from '../../lab/cost-lab';
import { counted, decimal } from '../../text';
import { compactText } from '../shared/format';
import type { Palette } from '../shared/palette';

export const LAYER_NAMES: Record<Layer | 'gross', string> = {
  gross: 'Before costs',
  delay: 'Delay',
  missed: 'Missed fills',
  fees: 'Fees',
  spread: 'Spread',
  depth: 'Depth',
  impact: 'Impact',
  financing: 'Financing',
};

export function layerColour(layer: Layer | 'gross', colours: Palette): string {
  const { up, accent, violet, warn, down, muted, teal, pink } = colours;
  return {
    gross: up,
    delay: teal,
    missed: pink,
    fees: accent,
    spread: violet,
    depth: warn,
    impact: down,
    financing: muted,
  }[layer];
}

/** Up to eight runs. Each line also carries its name. */
export function runColour(
  place: number,
  { accent, warn, violet, teal, pink, up, down, muted }: Palette,
): string {
  return [accent, warn, violet, teal, pink, up, down, muted][place % 8];
}

export function bpsText(bps: number): string {
  return `${decimal(bps, bps < 100 ? 1 : 0)}\u00a0bp`;
}

export function sizeLabel(sign: string, cash: number): string {
  return cash < 1e6 ? amountText({ sign }, cash, 0) : `${sign}${compactText(cash)}`;
}

export function describeMisfits({ cutDown, tooSmall, refused, tooLate }: LabReport['misfits']): string {
  const parts = [
    cutDown > 0 &&
      `${counted(cutDown, 'order')} no longer ${cutDown === 1 ? 'fits' : 'fit'} the cash or shares, and ${cutDown === 1 ? 'is' : 'are'} cut down.`,
    tooSmall > 0 && `${counted(tooSmall, 'order')} ${tooSmall === 1 ? 'rounds' : 'round'} to no lot at all.`,
    refused > 0 && `The venue refuses ${counted(refused, 'order')}.`,
    tooLate > 0 && `${counted(tooLate, 'order')} would come after the last bar.`,
  ];
  return parts.filter(Boolean).join(' ') || 'Every order still fits.';
}
