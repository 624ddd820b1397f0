import type { JSX } from 'react';
import type { LabReport } from '../../lab/cost-lab';
import { leadChanges } from '../../lab/flips';
import { returnText, toneOf } from '../shared/format';
import type { CostCurves } from './queries';
import { bpsText } from './wording';

function breakEvenText({ breakEvenBps, paidBps, gross, effects }: LabReport): string {
  if (paidBps === null) return gross === 0 ? 'It makes no trade.' : 'None of its orders fills.';
  const pays = `pays ${bpsText(paidBps)}`;
  if (breakEvenBps !== null) return `It breaks even at ${bpsText(breakEvenBps)} a trade, and ${pays}.`;
  return gross + effects.delay + effects.financing > 0
    ? `No cost a trade would wipe out its profit. It ${pays}.`
    : `It would lose even if trading were free. It ${pays} a trade.`;
}

export function Verdict({ report, name }: { report: LabReport; name?: string }): JSX.Element {
  const { gross, net, start } = report;
  return (
    <section className="panel verdict" aria-label="Result">
      <p>
        <b>
          {name ?? 'This agent'} made <span className={toneOf(gross)}>{returnText(gross / start)}</span>{' '}
          before costs and <span className={toneOf(net)}>{returnText(net / start)}</span> after them.
        </b>{' '}
        <span
          className="muted"
          title="One cost on the value of every purchase and sale. A basis point (bp) is 0.01%."
        >
          {breakEvenText(report)}
        </span>
      </p>
    </section>
  );
}

/** For several runs: at what cost the lead changes hands. */
export function LeadVerdict({
  names,
  curves: { costsBps, returns },
}: {
  names: string[];
  curves: CostCurves;
}): JSX.Element {
  const { first, changes } = leadChanges(costsBps, returns);
  const [change, ...later] = changes;
  return (
    <section className="panel verdict" aria-label="Lead">
      <p>
        <b>
          {names[first]} leads when trading is free
          {change
            ? `, and ${names[change.overtakes]} from about ${bpsText(change.bps)} a trade.`
            : `, and still at ${bpsText(costsBps[costsBps.length - 1])} a trade.`}
        </b>{' '}
        <span className="muted">
          {later.map(({ bps, overtakes }) => `From ${bpsText(bps)} it is ${names[overtakes]}. `)}That counts
          all costs.
        </span>
      </p>
    </section>
  );
}
