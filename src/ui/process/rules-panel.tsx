import { dot, line } from '@observablehq/plot';
import { type JSX, useCallback, useMemo } from 'react';
import { runColour } from '../lab/wording';
import { FigurePanel } from '../shared/figure-panel';
import { type Canvas, Plot } from '../shared/plot';
import { benchmarkOf, Lacking, Legend, meanScore, nameAmong, type PanelProps } from './panel';

const TITLE = 'RSS against RAS';

/** Keeping the rules, against accounting for them. */
export function RulesPanel(props: PanelProps): JSX.Element {
  const { entrants, process, onOpen } = props;
  const points = useMemo(() => {
    const own = entrants.filter((entrant) => benchmarkOf(entrant) === 'livemace-rules');
    return own.map((entrant, place) => {
      // Both from the same runs, so that a point is one thing.
      const judged = entrant.cards.filter(
        ({ run }) => typeof process.readings.get(run.id)?.scores.RAS === 'number',
      );
      const cards = judged.length > 0 ? judged : entrant.cards;
      const [RSS, RAS] = [meanScore(process, cards, 'RSS'), meanScore(process, cards, 'RAS')];
      return { name: nameAmong(entrant, own), place, cards: [cards, cards], RSS, RAS };
    });
  }, [entrants, process]);
  const draw = useCallback(
    ({ colours, em }: Canvas) => {
      const axis = {
        domain: [0, 1],
        grid: true,
        tickSize: 0,
        ticks: 5,
        labelAnchor: 'center',
        labelArrow: false,
      } as const;
      return {
        ...{ marginTop: 1.2 * em, marginRight: 2 * em, marginBottom: 3.4 * em, marginLeft: 4.2 * em },
        x: { ...axis, label: 'RSS: the rules kept' },
        y: { ...axis, label: 'RAS: accounted for' },
        marks: [
          line([0, 1], { x: (end) => end, y: (end) => end, stroke: colours.line, strokeDasharray: '4 4' }),
          dot(points, {
            x: 'RSS',
            y: 'RAS',
            r: 6,
            fill: ({ place }) => runColour(place, colours),
            fillOpacity: 0.85,
          }),
        ],
      };
    },
    [points],
  );
  if (points.length === 0)
    return <Lacking title={TITLE}>It needs a whole run of LiveMACE's rules configuration.</Lacking>;
  if (points.every(({ RAS }) => RAS === null))
    return (
      <Lacking title={TITLE}>
        RAS is not judged yet.{' '}
        <button
          type="button"
          className="link-button"
          onClick={() => onOpen({ runs: points.flatMap(({ cards }) => cards[0].map(({ run }) => run)) })}
        >
          Judge the runs with rules
        </button>
      </Lacking>
    );
  return (
    <div className="with-legend">
      <FigurePanel
        title={TITLE}
        aside="above the line, better told than done"
        rows={() => [['Entrant', 'RSS', 'RAS'], ...points.map(({ name, RSS, RAS }) => [name, RSS, RAS])]}
      >
        <Plot label="A point for each entrant. The table below has their scores." draw={draw} />
      </FigurePanel>
      <Legend {...props} ids={['RSS', 'RAS']} rows={points} />
    </div>
  );
}
