import { useQuery } from '@tanstack/react-query';
import type { JSX } from 'react';
import { engine } from '../../api/worker';
import { DAY_MS, isoDate } from '../../market/time';
import type { RunRecord } from '../../run/record';
import type { LlmSetup } from '../../run/spec';
import { decimal } from '../../text';
import { Callout } from '../shared/callout';
import { Card } from '../workbench/inspector/card';
import { BLIND_LIMIT } from './blind-switch';
import { CutoffBadge, describeExposure } from './cutoff-badge';
import { type Sitting, useCutoff } from './use-cutoff';

function Key({ run }: { run: RunRecord }): JSX.Element {
  const { data, error } = useQuery({
    queryKey: ['blind key', run.id],
    queryFn: () => engine.blindKey(run.id),
  });
  if (error) return <Callout tone="down">{error.message}</Callout>;
  if (!data) return <p className="muted">Reading the key…</p>;
  const { start } = run.setup;
  return (
    <>
      <table className="table">
        <thead>
          <tr>
            <th>Alias</th>
            <th>Symbol</th>
            <th>Scale</th>
          </tr>
        </thead>
        <tbody>
          {data.assets.map(({ alias, symbol, name, scale }) => (
            <tr key={alias}>
              <th>{alias}</th>
              <td title={name}>{symbol}</td>
              <td>{decimal(Number(scale.toPrecision(6)), 0, 14)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p className="muted small">
        A real price is the model's times the scale, and a real quantity is the model's divided by it. To the
        model, {start} was {isoDate(Date.parse(start) + data.shiftDays * DAY_MS)}. Its requests and words show
        as it had them; news, orders and fills show as they really were. {BLIND_LIMIT}
      </p>
    </>
  );
}

/** Whether the run's model may have seen its window and, if it was blind, the key to its aliases. */
export function ContaminationCard({ run, agent }: { run: RunRecord; agent: LlmSetup }): JSX.Element {
  const { model, connection } = agent;
  const { setup } = run;
  const sitting: Sitting = {
    model,
    connection,
    window: setup,
    origin: run.generatedMarket ? 'generated' : 'real',
  };
  const found = useCutoff(sitting);
  return (
    <Card title={setup.blind ? 'Key to the aliases' : 'Cut-off'} aside={<CutoffBadge {...sitting} />} closed>
      {setup.blind && <Key run={run} />}
      <p className="small">{describeExposure(found)}</p>
    </Card>
  );
}
