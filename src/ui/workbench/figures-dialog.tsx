import { type JSX, useMemo } from 'react';
import { resultOf } from '../../evaluation/result';
import type { CurveFigures } from '../../evaluation/returns';
import { toMoney, VENUES } from '../../exchange/venue';
import type { SavedRun } from '../../storage/runs';
import { counted, decimal, quantityText } from '../../text';
import { Dialog } from '../shared/dialog';
import { billText, moneyText, ratioText, returnText, shareText, spendText } from '../shared/format';

const CURVE_ROWS: [string, (figures: CurveFigures) => string][] = [
  ['Net return', ({ totalReturn }) => returnText(totalReturn)],
  ['Max drawdown', ({ maxDrawdown }) => returnText(-maxDrawdown)],
  ['Volatility, a year', ({ volatility }) => shareText(volatility)],
  ['Sharpe', ({ sharpe }) => ratioText(sharpe)],
  ['Sortino', ({ sortino }) => ratioText(sortino)],
  ['Calmar', ({ calmar }) => ratioText(calmar)],
];

function List({ title, rows }: { title: string; rows: Record<string, string> }): JSX.Element {
  return (
    <section>
      <h3>{title}</h3>
      <table className="table ruled">
        <tbody>
          {Object.entries(rows).map(([name, value]) => (
            <tr key={name}>
              <th className="muted">{name}</th>
              <td>{value}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

export function FiguresDialog({ run, log, onClose }: SavedRun & { onClose(): void }): JSX.Element {
  const { metrics, baselines, costs, model, fills, finalEquity } = useMemo(
    () => resultOf(run, log),
    [run, log],
  );
  const amount = (value: number): string => moneyText(toMoney(VENUES[run.setup.venue], value), run.setup);
  const net = finalEquity - run.setup.cash;
  const curves = { Agent: metrics, 'Buy and hold': baselines.buyAndHold, Momentum: baselines.momentum };
  return (
    <Dialog title="All figures" onClose={onClose}>
      <table className="table ruled">
        <thead>
          <tr>
            <th>Over {counted(run.stepsDone, 'step')}, all under the same costs</th>
            {Object.keys(curves).map((name) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {CURVE_ROWS.map(([title, write]) => (
            <tr key={title}>
              <th className="muted">{title}</th>
              {Object.entries(curves).map(([name, curve]) => (
                <td key={name}>{write(curve)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <div className="figure-lists">
        <List
          title="From gross to net"
          rows={{
            'Gross profit': amount(net + costs.fees + costs.spread + costs.depth + costs.impact),
            Fees: amount(-costs.fees),
            Spread: amount(-costs.spread),
            Depth: amount(-costs.depth),
            Impact: amount(-costs.impact),
            'Net profit': amount(net),
            'Final equity': amount(finalEquity),
            'Costs over gross profit': shareText(metrics.costShare),
            'Return before costs': returnText(metrics.grossReturn),
          }}
        />
        <List
          title="Trading"
          rows={{
            Fills: quantityText(fills.length),
            'Trades, open to flat': quantityText(metrics.trades),
            'Win rate': shareText(metrics.winRate, 0),
            'Profit factor': ratioText(metrics.profitFactor),
            'Return without the best trade': returnText(metrics.returnWithoutBestTrade),
            Turnover: `${decimal(metrics.turnover, 2)} × equity`,
            'Mean exposure': shareText(metrics.exposure, 0),
          }}
        />
        {run.setup.agent.kind === 'llm' && (
          <>
            <List
              title="Model"
              rows={{
                'Tokens in': quantityText(model.inputTokens),
                'Tokens out': quantityText(model.outputTokens),
                Spend: spendText(run.spend),
                'Cut-off calls, at most': billText(run.spend.unconfirmed),
              }}
            />
            <List
              title="Replies"
              rows={{
                'In all': `${quantityText(model.calls)}${model.reusedCalls > 0 ? ` (${model.reusedCalls} from a tape)` : ''}`,
                'Schema errors': quantityText(model.schemaErrors),
                'Arithmetic errors': quantityText(model.arithmeticErrors),
                'Failed steps': quantityText(model.failedSteps),
              }}
            />
          </>
        )}
      </div>
      <p className="muted small">
        A dash means that the figure is undefined. Yearly figures scale by {run.calendar.barsPerYear} bars, so
        they say little about a short run.
      </p>
    </Dialog>
  );
}
