import type { Fill } from '../../../exchange/events';
import { eventsOfType } from '../../../run/events';
import { type Scene, useSelection } from '../selection';

/** The step's fills, and the one that the book shows: the one picked, else the chart's symbol's, else the first. */
export function useFills(scene: Scene | undefined): { fills: Fill[]; shown?: Fill } {
  const picked = useSelection((selection) => selection.fill);
  const fills = eventsOfType(scene?.events ?? [], 'fill');
  return {
    fills,
    shown: fills[picked ?? -1] ?? fills.find(({ symbol }) => symbol === scene?.symbol) ?? fills[0],
  };
}
