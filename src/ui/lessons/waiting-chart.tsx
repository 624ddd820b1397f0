import { dot, ruleX, ruleY, text } from '@observablehq/plot';
import { type JSX, useCallback } from 'react';
import type { OutcomeOf, WaitingBar } from '../../service/lessons';
import { priceText } from '../../text';
import { FigurePanel } from '../shared/figure-panel';
import { barTimeText } from '../shared/format';
import { type Canvas, Plot } from '../shared/plot';

/** The bars that a limit order waits through, and the open at which its rest goes to market. */
export function WaitingChart({ outcome: { report, bars } }: { outcome: OutcomeOf<'order'> }): JSX.Element {
  const draw = useCallback(
    ({ colours, em, width }: Canvas) => {
      const { quote, limitPrice, limit, barMs, venue } = report;
      const waiting = bars.slice(0, limit.wait);
      const fills = [
        { name: 'filled', time: limit.atLimit.firstTime, price: limit.atLimit.averagePrice },
        { name: 'at market', time: limit.rest.time, price: limit.rest.averagePrice },
      ].filter(({ price }) => price !== null);
      const level = (name: string, price: number, stroke: string, dy: number) => [
        ruleY([price], { stroke, strokeDasharray: '6 4', strokeWidth: 1.5 }),
        text([`${name} ${priceText(price)}`], { y: [price], frameAnchor: 'right', dy, fill: stroke }),
      ];
      const above = quote >= limitPrice ? -0.8 * em : 0.8 * em;
      const every = Math.ceil((bars.length * 8 * em) / width);
      return {
        margin: 1.6 * em,
        marginLeft: 4 * em,
        marginBottom: 2.6 * em,
        x: {
          type: 'point',
          domain: bars.map(({ time }) => time),
          ticks: bars.filter((_, place) => place % every === 0).map(({ time }) => time),
          tickFormat: (time: number) => barTimeText(time, barMs, venue),
          tickSize: 0,
          label: null,
        } as const,
        y: { label: null, grid: true, tickSize: 0, ticks: 5, inset: 1.5 * em },
        marks: [
          ruleX(waiting, {
            x: 'time',
            y1: 'low',
            y2: 'high',
            stroke: colours.muted,
            strokeOpacity: 0.55,
            strokeWidth: Math.min(2 * em, width / bars.length / 2.5),
          }),
          level('Quote', quote, colours.muted, above),
          level('Limit', limitPrice, colours.warn, -above),
          dot(fills, { x: 'time', y: 'price', r: em / 2, fill: colours.text }),
          text(fills, {
            x: 'time',
            y: 'price',
            text: 'name',
            dy: -1.2 * em,
            fill: colours.text,
            stroke: colours.panel,
          }),
        ],
      };
    },
    [report, bars],
  );
  const rowOf = ({ time, low, high }: WaitingBar): [string, number, number] => [
    barTimeText(time, report.barMs, report.venue),
    low,
    high,
  ];
  const rows = bars.slice(0, report.limit.wait).map(rowOf);
  return (
    <FigurePanel
      title="While the order waits"
      aside="Each bar’s low to high"
      rows={() => [['Bar', 'Low', 'High'], ...rows]}
    >
      <Plot
        label={`Limit ${priceText(report.limitPrice)}. ${rows.map(([day, low, high]) => `${day}: ${low} to ${high}`).join('; ')}`}
        draw={draw}
      />
    </FigurePanel>
  );
}
