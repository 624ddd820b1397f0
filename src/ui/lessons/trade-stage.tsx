import { dot, rectY, ruleY, text } from '@observablehq/plot';
import { type JSX, useCallback, useMemo } from 'react';
import { keptOf, type RankedTrade } from '../../lessons/ranked-trades';
import { MOST_LEFT_OUT, type SceneOf } from '../../lessons/scene';
import { isoDate } from '../../market/time';
import type { Line, OutcomeOf } from '../../service/lessons';
import { counted } from '../../text';
import { returnFrame } from '../lab/axes';
import { FigurePanel } from '../shared/figure-panel';
import { returnText } from '../shared/format';
import { type Canvas, Plot } from '../shared/plot';
import { type ControlProps, CountSliders, upTo } from './count-sliders';
import { ReturnLines } from './return-lines';

type Trades = OutcomeOf<'trades'>;

/** Each trade counts on the day that it closes. */
function pathOf(name: string, some: RankedTrade[], { start, trades }: Trades): Line {
  const closings = some.toSorted((a, b) => a.closed - b.closed);
  const returns = [0];
  for (const { gain } of closings) returns.push(returns[returns.length - 1] + gain);
  return {
    name,
    times: [start, ...closings.map(({ closed }) => closed), Math.max(...trades.map(({ closed }) => closed))],
    returns: [...returns, returns[closings.length]],
  };
}

function Path({ outcome }: { outcome: Trades }): JSX.Element {
  const lines = useMemo(() => {
    const { trades, best, worst } = outcome;
    const stays = keptOf(trades, best, worst);
    const kept = trades.filter((_, place) => stays[place]);
    const rest = `Without ${counted(trades.length - kept.length, 'trade')}`;
    return [
      pathOf('Every trade', trades, outcome),
      ...(best + worst > 0 ? [pathOf(rest, kept, outcome)] : []),
    ];
  }, [outcome]);
  return <ReturnLines title="Return, trade by trade" lines={lines} stepped />;
}

function Ranked({ outcome: { trades, best, worst } }: { outcome: Trades }): JSX.Element {
  const caption = `${trades[0].symbol} ${returnText(trades[0].gain)}`;
  const draw = useCallback(
    (canvas: Canvas) => {
      const { colours, em } = canvas;
      const stays = keptOf(trades, best, worst);
      const colour = ({ gain }: RankedTrade): string => (gain > 0 ? colours.up : colours.down);
      return {
        ...returnFrame(canvas),
        marginTop: 2 * em,
        marginBottom: em,
        x: { axis: null },
        marks: [
          rectY(trades, {
            x1: (_, place) => place + 0.14,
            x2: (_, place) => place + 0.86,
            y: 'gain',
            fill: (trade, place) => (stays[place] ? colour(trade) : colours.panel),
            stroke: colour,
            strokeWidth: trades.length > 100 ? 0.4 : 1.2,
          }),
          ruleY([0], { stroke: colours.muted, strokeOpacity: 0.5 }),
          text([caption], {
            x: [0],
            y: [trades[0].gain],
            dy: -4,
            lineAnchor: 'bottom',
            textAnchor: 'start',
            fill: colours.text,
          }),
        ],
      };
    },
    [trades, best, worst, caption],
  );
  return (
    <FigurePanel
      title="Trades, best first"
      aside={best + worst > 0 ? 'Hollow ones are left out' : 'as a share of the starting cash'}
      rows={() => [
        ['Symbol', 'Opened', 'Closed', 'Share of the starting cash'],
        ...trades.map(({ symbol, opened, closed, gain }) => [symbol, isoDate(opened), isoDate(closed), gain]),
      ]}
    >
      <Plot label={`${counted(trades.length, 'trade')}. The best: ${caption}`} draw={draw} />
    </FigurePanel>
  );
}

/** Won or lost, with no hint of by how much. */
function Tally({ trades }: { trades: RankedTrade[] }): JSX.Element {
  const won = trades.filter(({ gain }) => gain > 0).length;
  const draw = useCallback(
    ({ colours, em, width, height }: Canvas) => {
      const columns = Math.ceil(Math.sqrt((trades.length * width) / height));
      const rows = Math.ceil(trades.length / columns);
      const inOrder = trades.toSorted((a, b) => a.closed - b.closed);
      return {
        margin: 2 * em,
        x: { axis: null, domain: [-0.5, columns - 0.5] },
        y: { axis: null, domain: [rows - 0.5, -0.5] },
        marks: [
          dot(inOrder, {
            x: (_, place) => place % columns,
            y: (_, place) => Math.floor(place / columns),
            r: 0.3 * Math.min(width / columns, height / rows),
            fill: ({ gain }: RankedTrade) => (gain > 0 ? colours.up : colours.panel),
            stroke: ({ gain }: RankedTrade) => (gain > 0 ? colours.up : colours.muted),
          }),
        ],
      };
    },
    [trades],
  );
  return (
    <FigurePanel title="Every trade" aside="Filled ones made money">
      <Plot label={`${won} of ${counted(trades.length, 'trade')} made money`} draw={draw} />
    </FigurePanel>
  );
}

export function TradePanels({ outcome, names }: { outcome: Trades; names: string[] }): JSX.Element {
  return (
    <>
      {names.includes('tally') && <Tally trades={outcome.trades} />}
      {names.includes('ranked') && <Ranked outcome={outcome} />}
      {names.includes('path') && <Path outcome={outcome} />}
    </>
  );
}

const leftOut = { stops: upTo(0, MOST_LEFT_OUT), text: (count: number) => counted(count, 'trade') };
const COUNTS = {
  best: { label: 'Leave out the best', ...leftOut },
  worst: { label: 'Leave out the worst', ...leftOut },
};

export function TradeControls(props: ControlProps<SceneOf<'trades'>>): JSX.Element {
  return <CountSliders counts={COUNTS} {...props} />;
}
