import { IconButton } from '../../shared/icon-button';
import './timeline.css';
import { ChevronLeft, ChevronRight, Pause, Play, SkipForward } from 'lucide-react';
import { type CSSProperties, type JSX, type PointerEvent, useMemo } from 'react';
import { updateActivity, useActivity } from '../../../api/activity';
import { engine } from '../../../api/worker';
import { stepsOf } from '../../../findings/finding';
import { quantityText } from '../../../text';
import { FindingsButton } from '../../findings/findings-button';
import { useReview } from '../../findings/use-review';
import { drawSoon } from '../../shared/draw-soon';
import { SPEEDS, type Speed, usePreferences } from '../../shared/view';
import { followNewest, type Scene, selectStep, useSelection } from '../selection';
import { type Mark, marksOf } from './marks';
import { usePlayback } from './use-playback';
import { useStepKeys } from './use-step-keys';

const MOST_TICKS = 90;
const KEYS = '← and → move a step; with Shift, to the next order, event, error or finding.';
/** Each with the rest of its name, for where there is room. */
const LEGEND: Partial<Record<Mark, string[]>> = {
  'warm-up': ['warm-up'],
  traded: ['orders'],
  event: ['event', ' in the market'],
  corrected: ['rejection', ', breach or anomaly'],
  missed: ['missed', ' round'],
  failed: ['failure', ' or liquidation'],
};

function Track({ scene: { run, log, step }, flagged }: { scene: Scene; flagged: number[] }): JSX.Element {
  const done = log.time.length;
  const ticks = Math.min(MOST_TICKS, run.totalSteps);
  const marks = useMemo(
    () => marksOf(log.events, done, run.totalSteps, ticks),
    [log, done, run.totalSteps, ticks],
  );
  const tickOf = (place: number): number => Math.floor((place * ticks) / run.totalSteps);
  const current = tickOf(step);
  const legend = Object.entries(LEGEND).filter(([mark]) => marks.includes(mark as Mark));
  const stepUnder = ({ clientX, currentTarget }: PointerEvent): number => {
    const { left, width } = currentTarget.getBoundingClientRect();
    return Math.floor(((clientX - left) / width) * run.totalSteps);
  };
  const drag = (event: PointerEvent): void => {
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    const under = stepUnder(event);
    // A pointer's event arrives in a task that also lays out or paints, which has enough to do.
    drawSoon(event.currentTarget, () => selectStep(under, done));
  };
  return (
    <div
      className="track"
      style={{ '--ticks': ticks } as CSSProperties}
      role="slider"
      tabIndex={0}
      title={KEYS}
      aria-label="Selected step"
      aria-valuemin={Math.min(1, done)}
      aria-valuemax={done}
      aria-valuenow={step + 1}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        drag(event);
      }}
      onPointerMove={drag}
    >
      {marks.map((mark, tick) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a tick is its position
        <i key={tick} data-mark={mark} data-current={tick === current || undefined} />
      ))}
      {[...new Set(flagged.map(tickOf))].map((tick) => (
        <b key={tick} className="track-finding" style={{ left: `${((tick + 0.5) / ticks) * 100}%` }} />
      ))}
      {run.parent && (
        <b className="track-fork" style={{ left: `${(tickOf(run.parent.step) / ticks) * 100}%` }} />
      )}
      <p className="track-legend muted" aria-hidden>
        {run.parent && (
          <span>
            <b data-legend="fork" />
            fork
          </span>
        )}
        {flagged.length > 0 && (
          <span>
            <b data-legend="finding" />
            finding
          </span>
        )}
        {legend.map(([mark, [name, rest]]) => (
          <span key={mark}>
            <b data-legend={mark} />
            {name}
            <span className={legend.length > 2 ? 'track-legend-rest' : undefined}>{rest}</span>
          </span>
        ))}
      </p>
    </div>
  );
}

export function Timeline({ scene }: { scene?: Scene }): JSX.Element {
  const speed = usePreferences((preferences) => preferences.speed);
  const { playback, step: pinned } = useSelection();
  const replaying = playback === 'playing';
  const driving = useActivity((all) => Boolean(scene && all[scene.run.id]));
  const { findings } = useReview(scene);
  const flagged = useMemo(() => stepsOf(findings.flatMap(({ sightings }) => sightings)), [findings]);
  useStepKeys(scene, flagged);
  usePlayback(scene, SPEEDS[speed]);
  const done = scene?.log.time.length ?? 0;
  const step = scene?.step ?? -1;
  const total = quantityText(scene?.run.totalSteps ?? 0);

  const setSpeed = (chosen: Speed): void => {
    usePreferences.setState({ speed: chosen });
    if (!scene || !driving) return;
    updateActivity(scene.run.id, { since: { time: Date.now(), step: done } });
    void engine.setPace(scene.run.id, SPEEDS[chosen]);
  };
  const togglePlayback = (): void => {
    const atPress = useSelection.getState();
    const play = (): void => {
      // Another step or run may have been chosen since.
      if (useSelection.getState() === atPress)
        useSelection.setState({ playback: 'playing', step: step >= done - 1 ? 0 : step });
    };
    if (replaying) useSelection.setState({ playback: 'held', step });
    else drawSoon(useSelection, play);
  };
  const button = (label: string, icon: JSX.Element, enabled: boolean, act: () => void): JSX.Element => (
    <IconButton label={label} disabled={!enabled} onClick={act}>
      {icon}
    </IconButton>
  );

  return (
    <section className="panel timeline" aria-label="Timeline">
      {button('Previous step', <ChevronLeft size={18} />, step > 0, () => selectStep(step - 1, done))}
      {driving
        ? button(
            'Follow the newest step',
            <SkipForward size={14} fill="currentColor" />,
            pinned !== null,
            followNewest,
          )
        : button(
            replaying ? 'Hold the playback' : 'Play back',
            replaying ? <Pause size={14} fill="currentColor" /> : <Play size={14} fill="currentColor" />,
            done > 1,
            togglePlayback,
          )}
      {button('Next step', <ChevronRight size={18} />, step < done - 1, () => selectStep(step + 1, done))}
      {scene ? <Track scene={scene} flagged={flagged} /> : <div className="track" />}
      <span className="muted timeline-place" data-widest={scene && `${total} of ${total}`}>
        {scene && `${quantityText(step + 1)} of ${total}`}
      </span>
      {scene && <FindingsButton key={scene.run.id} scene={scene} />}
      <select
        className="compact"
        aria-label="Playback speed"
        title="Playback speed"
        value={speed}
        onChange={({ target }) => setSpeed(target.value as Speed)}
      >
        {Object.keys(SPEEDS).map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
    </section>
  );
}
