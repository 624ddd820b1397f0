import type { PlotOptions } from '@observablehq/plot';
import { decimal } from '../../text';
import type { Canvas } from '../shared/plot';

/** The frame of a chart of net return. */
export function returnFrame({ em }: Canvas): PlotOptions {
  return {
    marginTop: 1.4 * em,
    marginRight: 2.4 * em,
    marginBottom: 2.6 * em,
    marginLeft: 4.8 * em,
    y: {
      label: null,
      grid: true,
      tickSize: 0,
      ticks: 5,
      nice: true,
      tickFormat: (share: number) => `${decimal(share * 100, 0, 2).replace('-', '−')}%`,
    },
  };
}
