import type { JSX } from 'react';
import { flipsOf } from '../../lab/flips';
import { quantityText } from '../../text';
import { CsvButton } from '../shared/export-buttons';
import { returnText, toneOf } from '../shared/format';
import { Scroller } from '../shared/scroller';
import type { CostCurves, OpenSubject } from './queries';
import { bpsText } from './wording';

const rankIn = (returns: number[], place: number): number =>
  1 + returns.filter((other) => other > returns[place]).length;

interface StandingsProps {
  subjects: OpenSubject[];
  names: string[];
  /** Under the sliders. */
  net?: number[];
  curves?: CostCurves;
}

/** Several runs, ranked with and without costs. */
export function Standings({ subjects, names, net = [], curves }: StandingsProps): JSX.Element {
  const free = curves?.returns.map(([first]) => first) ?? [];
  const ready = net.length === names.length && free.length === names.length;
  const rows = (ready ? names : [])
    .map((name, place) => ({
      name,
      place,
      orders: subjects[place].orders,
      free: free[place],
      net: net[place],
      rank: rankIn(net, place),
      was: rankIn(free, place),
    }))
    .sort((a, b) => a.rank - b.rank);
  const flips = curves && ready ? flipsOf(curves.costsBps, curves.returns) : [];
  return (
    <section className="panel" aria-label="Ranking">
      <div className="panel-head">
        <h2>Ranking under these costs</h2>
        <span className="push exports">
          <CsvButton
            title="Ranking"
            rows={() => [
              ['Rank', 'Run', 'Orders', 'Return when free', 'Net return', 'Rank when free'],
              ...rows.map((row) => [row.rank, row.name, row.orders, row.free, row.net, row.was]),
            ]}
          />
        </span>
      </div>
      <Scroller className="panel-body stack">
        <table className="table ruled standings">
          <thead>
            <tr>
              <th>Run</th>
              <th>Orders</th>
              <th>Free</th>
              <th>Net</th>
              <th>Moved</th>
            </tr>
          </thead>
          <tbody>
            {rows.map(({ name, place, orders, free, net, rank, was }) => (
              <tr key={place}>
                <th className="clip" title={name}>
                  {rank}. {name}
                </th>
                <td>{quantityText(orders)}</td>
                <td>{returnText(free)}</td>
                <td className={toneOf(net)}>{returnText(net)}</td>
                <td className={toneOf(was - rank)}>
                  {was === rank ? '' : `${was > rank ? '▲' : '▼'} ${Math.abs(was - rank)}`}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
        {flips.map(({ bps, overtakes, overtaken }) => (
          <p key={`${overtakes} ${overtaken} ${bps}`} className="muted small">
            From about {bpsText(bps)} a trade, {names[overtakes]} passes {names[overtaken]}.
          </p>
        ))}
        {curves && ready && flips.length === 0 && (
          <p className="muted small">
            The ranking does not flip up to {bpsText(curves.costsBps[curves.costsBps.length - 1])} a trade.
          </p>
        )}
      </Scroller>
    </section>
  );
}
