import { Pause, Play } from 'lucide-react';
import { type JSX, useCallback } from 'react';
import { VENUES } from '../../exchange/venue';
import type { BenchReport } from '../../lab/bench';
import { PARTS } from '../../lab/bench-parts';
import type { BenchSetup } from '../../lab/bench-setup';
import { priceText } from '../../text';
import { FigurePanel } from '../shared/figure-panel';
import { NO_FIGURE, sizeText } from '../shared/format';
import { type Canvas, Plot } from '../shared/plot';
import { useLook } from '../shared/presentation';
import { drawLadder } from './draw-ladder';
import { drawWalk } from './draw-walk';
import { usePlayback } from './use-playback';
import { costText, PART_NAMES, partColour, signedBps, timeText, unitsText } from './wording';

const AT_ONCE = PARTS.filter((part) => part !== 'drift');

interface LadderProps {
  setup: BenchSetup;
  report: BenchReport;
  arrowKeys: boolean;
}

export function LadderPanel({ setup, report, arrowKeys }: LadderProps): JSX.Element {
  const { frames, order, book, symbol, time } = report;
  const { moneyScale, currency } = VENUES[report.venue];
  const { colours } = useLook();
  const last = frames.length - 1;
  const { frame, position, playing, show, toggle } = usePlayback(JSON.stringify(setup), last, arrowKeys);
  const shown = frames[frame];
  const [from, to] = [Math.floor(position), Math.ceil(position)].map((place) => frames[place].filled);
  const taken = from + (to - from) * (position % 1);
  const place = frame === 0 ? 'Before the order' : frame <= order.levels ? `Level ${frame}` : 'Past the book';
  const average = shown.averagePrice === null ? NO_FIGURE : priceText(shown.averagePrice);
  const state = `${place}: ${unitsText(report, shown.filled)} filled`;

  const ladder = useCallback((canvas: Canvas) => drawLadder(report, taken, canvas), [report, taken]);
  const walk = useCallback(
    (canvas: Canvas) => drawWalk(report, taken, shown, canvas),
    [report, taken, shown],
  );
  const figure = (name: string, value: string, colour?: string): JSX.Element => (
    <div key={name} className={colour && 'part'}>
      <dt className="muted">
        {colour && <i style={{ background: colour }} />}
        {name}
      </dt>
      <dd>{value}</dd>
    </div>
  );
  return (
    <FigurePanel
      title="The order meets the modelled book"
      aside={`${symbol}, ${timeText(report, time)}, at the open${book ? '' : '. These costs have no book'}`}
      rows={() => [
        [
          'Filled',
          'Average price',
          ...AT_ONCE.map((part) => `${PART_NAMES[part]}, ${currency}`),
          `Cost, ${currency}`,
          'Cost, bp',
        ],
        ...frames.map(({ filled, averagePrice, money, bps }) => [
          filled,
          averagePrice,
          ...AT_ONCE.map((part) => money[part] / moneyScale),
          money.total / moneyScale,
          bps.total,
        ]),
      ]}
    >
      <div className="bench-ladder">
        <div className="figure-body">
          <Plot label={`The ladder. ${state}`} draw={ladder} />
        </div>
        <div className="figure-body">
          <Plot label={`Price against quantity. Average price ${average}`} draw={walk} />
        </div>
        <dl className="ladder-figures">
          {figure('Filled', sizeText(shown.filled))}
          {figure('Average price', average)}
          {AT_ONCE.map((part) =>
            figure(PART_NAMES[part], costText(report, shown.money[part]), partColour(part, colours)),
          )}
          {figure('Cost', costText(report, shown.money.total))}
          {figure('Of its value', signedBps(shown.bps.total))}
        </dl>
        <div className="row bench-playback">
          <button type="button" className="button primary" disabled={last === 0} onClick={toggle}>
            {playing ? <Pause size={14} /> : <Play size={14} />} {playing ? 'Pause' : 'Play'}
          </button>
          <input
            type="range"
            aria-label="Progress of the order"
            aria-valuetext={state}
            title="The arrow keys step level by level"
            min={0}
            max={last}
            value={frame}
            disabled={last === 0}
            onChange={({ target }) => show(target.valueAsNumber)}
          />
          <span className="muted nowrap" aria-live="polite">
            {place}
          </span>
        </div>
      </div>
    </FigurePanel>
  );
}
