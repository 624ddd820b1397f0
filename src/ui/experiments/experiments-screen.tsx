import './experiments.css';
import { Plus } from 'lucide-react';
import type { JSX } from 'react';
import { Callout } from '../shared/callout';
import { hrefOf } from '../shared/route';
import { Designer } from './designer';
import { ExperimentBadge, finishedText } from './experiment-status';
import { ExperimentView } from './experiment-view';
import { useExperiment, useExperiments } from './queries';

const DAY = new Intl.DateTimeFormat('en-GB', { day: 'numeric', month: 'short' });

export function ExperimentsScreen({ experimentId }: { experimentId?: string }): JSX.Element {
  const { data: experiments, error } = useExperiments();
  const { data: open, error: missing } = useExperiment(experimentId);
  return (
    <div className="experiments">
      <nav className="panel" aria-label="Experiments">
        <div className="panel-head">
          <h2>Experiments</h2>
        </div>
        <div className="panel-body experiment-list">
          <a
            className="row"
            href={hrefOf({ screen: 'experiments' })}
            aria-current={experimentId ? undefined : 'page'}
          >
            <Plus size={14} /> <b>New experiment</b>
          </a>
          {experiments?.map(({ id, name, status, cells, createdAt }) => (
            <a
              key={id}
              href={hrefOf({ screen: 'experiments', experimentId: id })}
              aria-current={id === experimentId ? 'page' : undefined}
            >
              <b>{name}</b>
              <span className="row muted small">
                <span className="clip">
                  {DAY.format(createdAt)} · {finishedText(cells)}
                </span>
                <ExperimentBadge status={status} />
              </span>
            </a>
          ))}
          {experiments?.length === 0 && (
            <p className="muted small">
              One return from one window says little. An experiment runs each prompt on the same several
              windows, so that a real difference can be told from luck.
            </p>
          )}
          {error && <Callout tone="down">The experiments could not be read: {error.message}</Callout>}
        </div>
      </nav>
      {!experimentId && <Designer />}
      {open && !missing && <ExperimentView key={open.id} experiment={open} />}
      {missing && (
        <div className="notice-page">
          <Callout tone="warn">{missing.message}</Callout>
        </div>
      )}
    </div>
  );
}
