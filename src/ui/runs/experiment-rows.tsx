import { ChevronDown, ChevronRight } from 'lucide-react';
import { type JSX, useState } from 'react';
import type { RunRecord } from '../../run/record';
import { counted } from '../../text';
import { useExperiments } from '../experiments/queries';
import { Badge } from '../shared/callout';
import { NO_FIGURE, spendText } from '../shared/format';
import { hrefOf } from '../shared/route';
import { RunRow, STARTED } from './run-row';

/** An experiment's runs together, where its newest would be. A fork or an imported run stands alone. */
export function grouped(runs: RunRecord[]): [key: string, runs: RunRecord[]][] {
  const groups = new Map<string, RunRecord[]>();
  for (const run of runs) {
    const key = run.experiment && !run.parent && !run.imported ? `e-${run.experiment.id}` : run.id;
    groups.set(key, [...(groups.get(key) ?? []), run]);
  }
  return [...groups];
}

/** One row that opens into the runs. */
export function ExperimentRows({ runs }: { runs: RunRecord[] }): JSX.Element {
  const [open, setOpen] = useState(false);
  const [{ experiment, createdAt }] = runs;
  const exists = useExperiments().data?.some(({ id }) => id === experiment?.id);
  const total = (field: 'billed' | 'unpricedCalls'): number =>
    runs.reduce((sum, { spend }) => sum + spend[field], 0);
  const spend = { billed: total('billed'), unpricedCalls: total('unpricedCalls'), unconfirmed: 0, cap: null };
  const finished = runs.filter(({ status }) => status === 'finished').length;
  const Chevron = open ? ChevronDown : ChevronRight;
  return (
    <>
      <tr>
        <td>
          <div className="row">
            <button
              type="button"
              className="row run-name"
              aria-expanded={open}
              onClick={() => setOpen(!open)}
            >
              <Chevron size={15} /> {experiment?.name}
            </button>
            <Badge>experiment</Badge>
          </div>
          <p className="muted small member-count">
            {counted(runs.length, 'run')}, {finished} finished
          </p>
        </td>
        <td colSpan={6}>
          {exists && <a href={hrefOf({ screen: 'experiments', experimentId: experiment?.id })}>Open</a>}
          {exists && ' · '}
          <a href={hrefOf({ screen: 'compare', selection: `e-${experiment?.id}` })}>Compare</a>
        </td>
        <td>{runs.some(({ setup }) => setup.agent.kind === 'llm') ? spendText(spend) : NO_FIGURE}</td>
        <td className="muted">{STARTED.format(createdAt)}</td>
        <td />
      </tr>
      {open && runs.toReversed().map((run) => <RunRow key={run.id} run={run} member />)}
    </>
  );
}
