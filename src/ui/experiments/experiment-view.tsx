import { Trash2 } from 'lucide-react';
import { type JSX, useState } from 'react';
import { adjustExperiment, driveExperiment, pauseExperiment, useDriving } from '../../api/experiments';
import { type ExperimentState, isPending } from '../../experiments/experiment';
import { cellLabel } from '../../experiments/grid';
import { lacksKey } from '../../models/connection';
import { scoresFor } from '../../process/meanings';
import { counted } from '../../text';
import { Callout } from '../shared/callout';
import { NumberField } from '../shared/fields';
import { billText, durationText, NO_FIGURE, spendText } from '../shared/format';
import { IconButton } from '../shared/icon-button';
import { useConnections, useRuns } from '../shared/queries';
import { hrefOf } from '../shared/route';
import { Scroller } from '../shared/scroller';
import { openModels, reportFailure } from '../shared/view';
import { CellGrid } from './cell-grid';
import { DeleteDialog } from './delete-dialog';
import { WINDOWS_FOR_VERDICT } from './design';
import { ExperimentBadge, finishedText } from './experiment-status';
import { Figures } from './parts';
import { isMoving } from './queries';
import { ConcurrencyField, RateLimits } from './terms-fields';

function Progress({
  experiment: { id, cells, spend, status, connections },
}: {
  experiment: ExperimentState;
}): JSX.Element {
  const since = useDriving((all) => all[id]?.since);
  const done = cells.reduce((sum, cell) => sum + cell.done, 0);
  const ahead = cells.reduce(
    (sum, cell) => sum + (isPending(cell) || cell.status === 'running' ? 1 - cell.done : 0),
    0,
  );
  const left = since && done > since.done && ((Date.now() - since.time) / (done - since.done)) * ahead;
  const spent = spendText(spend) + (spend.cap === null ? '' : ` of ${billText(spend.cap)}`);
  return (
    <>
      <Figures
        figures={{
          Finished: finishedText(cells),
          'Model spend': connections.length > 0 ? spent : 'none',
          'Time left': left ? `about ${durationText(left)}` : NO_FIGURE,
        }}
      />
      <progress value={done} max={cells.length} aria-label="Progress of the experiment" />
      {spend.unconfirmed > 0 && !isMoving({ status, cells }) && (
        <p className="muted small">
          Up to {billText(spend.unconfirmed)} more counts against the budget, for calls that were cut off and
          that the provider may bill.
        </p>
      )}
    </>
  );
}

/** The cells that failed or lost their runs, by cause. */
function Setbacks({
  experiment,
  retry,
}: {
  experiment: ExperimentState;
  retry?(cells: number[]): void;
}): JSX.Element {
  const causes = new Map<string, number[]>();
  experiment.cells.forEach(({ status, message = 'The run was deleted.' }, cell) => {
    if (status === 'failed' || status === 'deleted')
      causes.set(message, [...(causes.get(message) ?? []), cell]);
  });
  return (
    <>
      {[...causes].map(([cause, cells]) => (
        <Callout key={cause} tone="down">
          <div className="row">
            <p>
              <b>
                {(cells.length === 1 && cellLabel(experiment.cells[cells[0]])) ||
                  counted(cells.length, 'run')}
                :
              </b>{' '}
              {cause}
            </p>
            <button type="button" className="button push" disabled={!retry} onClick={() => retry?.(cells)}>
              Retry
            </button>
          </div>
        </Callout>
      ))}
    </>
  );
}

export function ExperimentView({ experiment }: { experiment: ExperimentState }): JSX.Element {
  const { id, name, status, cells, connections, spend } = experiment;
  const driving = useDriving((all) => all[id]);
  const [deleting, setDeleting] = useState(false);
  // Typed values take effect at a press: a half-typed budget must not pause the runs.
  const [typed, setTyped] = useState<Partial<Pick<ExperimentState, 'budget' | 'concurrency'>>>({});
  const { budget, concurrency } = { ...experiment, ...typed };
  const changed = budget !== experiment.budget || concurrency !== experiment.concurrency;
  const elsewhere = status === 'running' && !driving;
  const go = (retry?: number[]): void =>
    reportFailure((driving ? adjustExperiment : driveExperiment)(id, { ...typed, retry }));
  const pausing = driving?.pausing;
  const decidable = new Set(cells.map(({ window }) => window)).size >= WINDOWS_FOR_VERDICT;
  const hasProcess = useRuns().data?.some(
    (run) => run.experiment?.id === id && scoresFor(run.setup).length > 0,
  );
  const keyless = useConnections().find((known) => connections.includes(known.id) && lacksKey(known));
  const message =
    experiment.message ??
    (keyless &&
      `"${keyless.id}" has no API key: unless remembered, keys are forgotten on reload. Enter it under Models.`);
  return (
    <div className="experiment">
      <section className="panel" aria-label="Experiment">
        <div className="panel-head">
          <h2 className="clip">{name}</h2>
          <ExperimentBadge status={status} />
          <span className="muted clip">{experiment.shared.join(' · ')}</span>
          <a
            className={`button push${status === 'finished' || status === 'failed' ? ' primary' : ''}`}
            href={hrefOf({
              screen: 'compare',
              selection: `e-${id}`,
              view: decidable ? 'verdict' : undefined,
            })}
          >
            {decidable ? 'Compare and see the verdict' : 'Compare the runs'}
          </a>
          {hasProcess && (
            <a className="button" href={hrefOf({ screen: 'compare', selection: `e-${id}`, view: 'process' })}>
              See process scores
            </a>
          )}
          <IconButton
            label="Delete the experiment"
            disabled={status === 'running'}
            onClick={() => setDeleting(true)}
          >
            <Trash2 size={15} />
          </IconButton>
        </div>
        <Scroller className="panel-body stack">
          <Progress experiment={experiment} />
          {message && status === 'paused' && (
            <Callout tone="warn">
              <div className="row">
                <p>
                  <b>All runs are paused.</b> {message}
                </p>
                {message.includes('under Models') && (
                  <button
                    type="button"
                    className="button push"
                    onClick={() =>
                      openModels(connections.find((one) => message.includes(`"${one}"`)) ?? connections[0])
                    }
                  >
                    Open Models
                  </button>
                )}
              </div>
            </Callout>
          )}
          <Setbacks experiment={experiment} retry={elsewhere || pausing ? undefined : go} />
          {status !== 'finished' && (
            <div className="row experiment-controls">
              {status !== 'failed' && (
                <button
                  type="button"
                  className="button primary"
                  disabled={elsewhere || pausing}
                  // The second click of a double click would land on whatever the button has become.
                  onClick={({ detail }) =>
                    detail < 2 && (driving ? reportFailure(pauseExperiment(id)) : go())
                  }
                >
                  {elsewhere
                    ? 'Running in another tab'
                    : pausing
                      ? 'Pausing after these replies…'
                      : driving
                        ? 'Pause'
                        : 'Resume'}
                </button>
              )}
              {connections.length > 0 && spend.unpricedCalls === 0 && (
                <NumberField
                  label="Budget, $"
                  blank="none"
                  max={1e6}
                  value={budget}
                  onChange={(value: number | null) => setTyped({ ...typed, budget: value })}
                />
              )}
              <ConcurrencyField
                value={concurrency}
                onChange={(value) => setTyped({ ...typed, concurrency: value })}
              />
              {changed && status === 'running' && (
                <button
                  type="button"
                  className="button"
                  onClick={() => reportFailure(adjustExperiment(id, typed))}
                >
                  Apply
                </button>
              )}
              <div className="push">
                <RateLimits names={connections} />
              </div>
            </div>
          )}
        </Scroller>
      </section>
      <section className="panel" aria-label="Runs of the experiment">
        <div className="panel-head">
          <h2>Runs</h2>
          <span className="muted clip">Each opens on the workbench, even while it runs.</span>
        </div>
        <Scroller className="panel-body">
          <CellGrid cells={cells} />
        </Scroller>
      </section>
      {deleting && <DeleteDialog experiment={experiment} onClose={() => setDeleting(false)} />}
    </div>
  );
}
