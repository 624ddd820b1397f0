import { useQuery } from '@tanstack/react-query';
import type { JSX } from 'react';
import { AGENT_NAMES, BASELINES } from '../../agents/names';
import { engine } from '../../api/worker';
import type { Figures } from '../../evaluation/figures';
import { timesBetween } from '../../market/time';
import type { RunRecord } from '../../run/record';
import { counted, quantityText } from '../../text';
import { ratioText, returnText, shareText } from '../shared/format';
import { useDataset } from '../shared/queries';

const COLUMNS: [string, (figures: Figures) => string][] = [
  ['Net return', ({ totalReturn }) => returnText(totalReturn)],
  ['Before costs', ({ grossReturn }) => returnText(grossReturn)],
  ['Max drawdown', ({ maxDrawdown }) => returnText(-maxDrawdown)],
  ['Volatility', ({ volatility }) => shareText(volatility)],
  ['Sharpe', ({ sharpe }) => ratioText(sharpe)],
  ['Sortino', ({ sortino }) => ratioText(sortino)],
  ['Calmar', ({ calmar }) => ratioText(calmar)],
  ['Trades', ({ trades }) => quantityText(trades)],
];

function Row({ name, figures }: { name: string; figures?: Figures }): JSX.Element {
  return (
    <tr>
      <th>{name}</th>
      {COLUMNS.map(([title, write]) => (
        <td key={title}>{figures ? write(figures) : '…'}</td>
      ))}
    </tr>
  );
}

/** The run beside every baseline, which the worker plays when this opens. */
export function BaselineTable({ run, agent }: { run: RunRecord; agent: Figures }): JSX.Element {
  const { dataset, symbols, start, end } = run.setup;
  const bars = useDataset(dataset).data;
  const late = bars?.series.flatMap(({ symbol, time }) =>
    symbols.includes(symbol) && timesBetween(time, start, end)[0] > timesBetween(bars.times, start, end)[0]
      ? symbol
      : [],
  );
  // A run that is still going would start them again at every step.
  const settled = run.status !== 'running';
  const { data, error } = useQuery({
    queryKey: ['baselines', run.id, run.stepsDone],
    queryFn: () => engine.baselines(run.id),
    enabled: settled,
  });
  return (
    <div>
      <table className="table ruled baselines">
        <thead>
          <tr>
            <th>{counted(run.stepsDone, 'step')}, the same costs</th>
            {COLUMNS.map(([title]) => (
              <th key={title}>{title}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          <Row name="This run" figures={agent} />
          {settled &&
            !error &&
            BASELINES.map(({ kind }) => <Row key={kind} name={AGENT_NAMES[kind]} figures={data?.[kind]} />)}
        </tbody>
      </table>
      {late && late.length > 0 && (
        <p className="warn small">
          Buy and hold leaves out what had no bar at the first step: {late.join(', ')}.
        </p>
      )}
      {!settled && <p className="muted small">The baselines will show when the run pauses or ends.</p>}
      {error && <p className="warn small">The baselines could not be played. {error.message}</p>}
    </div>
  );
}
