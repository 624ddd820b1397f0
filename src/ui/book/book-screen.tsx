import type { JSX } from 'react';
import { CopyLink } from '../share/copy-link';
import { Callout } from '../shared/callout';
import { PresentButton } from '../shared/presentation';
import { useDataset } from '../shared/queries';
import { BENCH_PANELS, BenchControls, BenchView, useBench } from '.';
import { useBenchSetup } from './bench-state';

export function BookScreen(): JSX.Element {
  const setup = useBenchSetup();
  const { answer, error } = useBench(setup);
  const ownData = useDataset(setup.dataset).data?.origin === 'imported';
  return (
    <div className="lab">
      <section className="panel" aria-label="Controls">
        <div className="panel-head">
          <h2>One order, up close</h2>
        </div>
        <div className="panel-body stack lab-controls">
          <BenchControls setup={setup} onChange={useBenchSetup.setState} />
          <p className="muted small backstage">
            The book is modelled from recent volume and volatility, since bars carry none. Every fill comes
            from the exchange that agents trade on, in an account with all the cash and shares that it needs.
          </p>
          <div className="row">
            <span className="backstage">
              <CopyLink
                about={`It holds these settings.${ownData ? ' It opens only where your dataset has been imported.' : ''}`}
                contents={() => ({ kind: 'book', body: setup })}
              />
            </span>
            <PresentButton />
          </div>
        </div>
      </section>
      {error ? (
        <div>
          <Callout tone="down">{error.message}</Callout>
        </div>
      ) : (
        answer && <BenchView setup={answer.input} report={answer.output} panels={BENCH_PANELS} arrowKeys />
      )}
    </div>
  );
}
