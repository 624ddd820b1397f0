import './luck.css';
import { type JSX, lazy, Suspense, useState } from 'react';
import type { RunRecord } from '../../run/record';
import { NO_FIGURE } from '../shared/format';
import { Guard } from '../shared/guard';
import { isAtRest, useLuck, useLuckProgress } from './queries';
import { NO_BAND, percentileText } from './wording';

const LuckDialog = lazy(async () => ({ default: (await import('./luck-dialog')).LuckDialog }));

/** The headline's percentile. `withheld`: the run's end is not on view, and this would give it away. */
export function LuckFigure({ run, withheld }: { run?: RunRecord; withheld: boolean }): JSX.Element {
  const [open, setOpen] = useState(false);
  const { data: luck, error } = useLuck(run);
  const progress = useLuckProgress((shares) => run && shares[run.id]);
  const waiting = !run || withheld || !isAtRest(run);
  if (open && (waiting || !(luck ?? error))) setOpen(false);
  if (waiting)
    return (
      <dd className="muted" title={run && 'Shown once the run has stopped.'}>
        {NO_FIGURE}
      </dd>
    );
  if (!luck && !error)
    return (
      <dd className="muted" title="The random traders are trading." aria-busy>
        {progress === undefined ? (
          '…'
        ) : (
          <progress className="luck-progress" value={progress} aria-label="Playing the random traders" />
        )}
      </dd>
    );
  const text = !luck
    ? 'failed'
    : luck.kind === 'band'
      ? percentileText(luck.percentile)
      : NO_BAND[luck.cause].short;
  return (
    <dd className={luck?.kind === 'band' ? undefined : 'muted'}>
      <button
        type="button"
        className="luck-figure"
        aria-label={`Beats random: ${text}`}
        aria-haspopup="dialog"
        title="Its place among random traders with its exposure and turnover"
        onClick={() => setOpen(true)}
      >
        {text}
      </button>
      {open && (
        <Guard>
          <Suspense>
            <LuckDialog luck={luck} error={error} onClose={() => setOpen(false)} />
          </Suspense>
        </Guard>
      )}
    </dd>
  );
}
