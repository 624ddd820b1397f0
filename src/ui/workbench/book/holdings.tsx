import type { JSX } from 'react';
import { holdingsAfter } from '../../../evaluation/holdings';
import { freeCashOf, marginOf } from '../../../exchange/leverage';
import { describeOrder } from '../../../exchange/orders';
import { hasOrderLeverage, isMarginAccount, venueOf } from '../../../exchange/terms';
import { toMoney } from '../../../exchange/venue';
import { countBefore } from '../../../market/time';
import { eventsBefore } from '../../../run/log';
import { moneyText, NO_FIGURE, sizeText, toneOf } from '../../shared/format';
import type { Scene } from '../selection';

function markOf({ run, dataset, log, step }: Scene, symbol: string): number | undefined {
  const series = dataset?.series.find((candidate) => candidate.symbol === symbol);
  if (!series) return undefined;
  const bar = countBefore(series.time, log.time[step] + 1) - 1;
  return series[series.time[bar] === log.time[step] ? run.setup.rules.markAt : 'close'][bar];
}

export function Positions({ scene }: { scene: Scene }): JSX.Element {
  const { log, step } = scene;
  const { setup } = scene.run;
  const { positions } = holdingsAfter(eventsBefore(log, step + 1));
  const byOrder = hasOrderLeverage(setup.rules);
  const margin = byOrder
    ? [...positions.values()].reduce((sum, position) => sum + marginOf(position), 0)
    : log.gross[step] / setup.rules.maxLeverage;
  const total = (name: string, money: number): JSX.Element => (
    <tr>
      <th colSpan={2}>{name}</th>
      <td>{moneyText(money, setup)}</td>
      <td />
    </tr>
  );
  return (
    <table className="table small">
      <thead>
        <tr>
          <th>At the {setup.rules.markAt}</th>
          <th>Quantity</th>
          <th>Value</th>
          <th title="Unrealised, after costs and with dividends">Profit</th>
        </tr>
      </thead>
      <tbody>
        {[...positions].map(([symbol, { quantity, basis, entry }]) => {
          const mark = markOf(scene, symbol);
          const value = mark && toMoney(venueOf(setup), quantity * mark);
          return (
            <tr key={symbol}>
              <th>
                {symbol}
                {quantity < 0 && <span className="warn"> short</span>}
                {entry && entry.leverage > 1 && <span className="muted"> {entry.leverage}×</span>}
              </th>
              <td>{sizeText(quantity)}</td>
              <td>{value ? moneyText(value, setup) : NO_FIGURE}</td>
              <td className={value ? toneOf(value - basis) : undefined}>
                {value ? moneyText(value - basis, setup) : NO_FIGURE}
              </td>
            </tr>
          );
        })}
        {total(byOrder ? 'Free cash' : 'Cash', freeCashOf(log.cash[step], positions.values()))}
      </tbody>
      <tfoot>
        {total('Equity', log.equity[step])}
        {isMarginAccount(setup.rules) && total('Margin in use', margin)}
        {margin > 0 &&
          isMarginAccount(setup.rules) &&
          total('Liquidation at equity of', margin * setup.rules.liquidateAt)}
      </tfoot>
    </table>
  );
}

export function OpenOrders({ scene: { log, step } }: { scene: Scene }): JSX.Element {
  const { openOrders } = holdingsAfter(eventsBefore(log, step + 1));
  if (openOrders.size === 0) return <p className="muted">No open orders at this step's close.</p>;
  return (
    <>
      {[...openOrders].map(([id, order]) => (
        <p key={id} className="row open-order">
          <span className="mono">{describeOrder(order)}</span>
          <span className="muted push">order {id}</span>
        </p>
      ))}
    </>
  );
}
