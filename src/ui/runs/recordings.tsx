import type { JSX } from 'react';
import { BENCHMARKS } from '../../benchmarks/catalogue';
import { recordingsIn } from '../../benchmarks/recordings';
import { howToGet, SOURCES } from '../../benchmarks/sources';
import { useDatasets } from '../shared/queries';
import { hrefOf } from '../shared/route';

const SOURCE = SOURCES['ai-trader'];

export function Recordings(): JSX.Element | null {
  const datasets = useDatasets().data;
  if (!datasets) return null;
  const recordings = recordingsIn(datasets);
  const benchmarks = [...new Set(recordings.map(({ benchmark }) => benchmark))];
  return (
    <section className="panel recordings" aria-label="Recordings">
      <div className="panel-head">
        <h2>Recordings</h2>
        <span className="muted clip">
          Real runs by the authors of {SOURCE.name} ({SOURCE.repository}, {SOURCE.licence}), with the models'
          own reasoning. They need no key.
        </span>
      </div>
      <div className="panel-body stack">
        {recordings.length === 0 && <p className="muted prose">{howToGet(SOURCE)}</p>}
        {benchmarks.map((benchmark) => (
          <nav key={benchmark} className="row" aria-label={BENCHMARKS[benchmark].name}>
            <b>{BENCHMARKS[benchmark].name}</b>
            {recordings
              .filter((recording) => recording.benchmark === benchmark)
              .map(({ id, model }) => (
                <a key={id} className="button" href={hrefOf({ screen: 'workbench', runId: id })}>
                  {model}
                </a>
              ))}
          </nav>
        ))}
      </div>
    </section>
  );
}
