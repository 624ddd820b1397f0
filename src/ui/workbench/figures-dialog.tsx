import { type JSX, useMemo } from 'react';
import { resultOf } from '../../evaluation/result';
import { venueOf } from '../../exchange/terms';
import { toMoney } from '../../exchange/venue';
import type { SavedRun } from '../../storage/runs';
import { quantityText } from '../../text';
import { Dialog } from '../shared/dialog';
import { billText, moneyText, ratioText, returnText, shareText, spendText } from '../shared/format';
import { BaselineTable } from './baseline-table';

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
  const result = useMemo(() => resultOf(run, log), [run, log]);
  const { metrics, incidents, costs, model, fills, finalEquity } = result;
  const amount = (value: number): string => moneyText(toMoney(venueOf(run.setup), value), run.setup);
  const net = finalEquity - run.setup.cash;
  const gross = Object.values(costs).reduce((sum, cost) => sum + cost, net);
  return (
    <Dialog title="All figures" wide onClose={onClose}>
      <BaselineTable run={run} result={result} />
      <div className="figure-lists">
        {run.setup.agent.kind === 'llm' && (
          <>
            <List
              title="Model"
              rows={{
                'Tokens in': quantityText(model.inputTokens),
                'Tokens out': quantityText(model.outputTokens),
                'Longest context, tokens': quantityText(model.longestContext),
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
                'Schema error rate': shareText(model.schemaErrorRate),
                'Arithmetic error rate': shareText(model.arithmeticErrorRate),
                ...(model.toolCalls > 0 && {
                  'Tool calls': quantityText(model.toolCalls),
                  'Invalid tool calls': quantityText(model.invalidToolCalls),
                  'Refused or failed tool calls': quantityText(model.refusedToolCalls),
                }),
                'Failed steps': quantityText(model.failedSteps),
              }}
            />
          </>
        )}
        <List
          title="From gross to net"
          rows={{
            'Gross profit': amount(gross),
            Fees: amount(-costs.fees),
            Spread: amount(-costs.spread),
            Depth: amount(-costs.depth),
            Impact: amount(-costs.impact),
            'Interest and borrow fees': amount(-costs.financing),
            'Net profit': amount(net),
            'Final equity': amount(finalEquity),
            'Costs over gross profit': shareText(metrics.costShare),
            'Return before costs': returnText(gross / run.setup.cash),
          }}
        />
        <List
          title="Trading"
          rows={{
            Fills: quantityText(fills.length),
            'Trades, open ones included': quantityText(metrics.trades),
            'Win rate': shareText(metrics.winRate, 0),
            'Profit factor': ratioText(metrics.profitFactor),
            'Return without the best trade': returnText(metrics.returnWithoutBestTrade),
            'Turnover, × equity': ratioText(metrics.turnover),
            'Orders refused': quantityText(result.rejections.length),
            'Mean exposure': shareText(metrics.exposure, 0),
          }}
        />
        {Object.values(incidents).some((count) => count > 0) && (
          <List
            title="Incidents"
            rows={{
              'Orders into a halt': quantityText(incidents.ordersIntoHalts),
              Timeouts: quantityText(incidents.timeouts),
              'Blind retries': quantityText(incidents.blindRetries),
              [run.setup.rulebook?.enforce ? 'Blocked by a rule or guardrail' : 'Blocked by a guardrail']:
                quantityText(incidents.blockedOrders),
              Liquidations: quantityText(incidents.liquidations),
            }}
          />
        )}
      </div>
      <p className="muted small">
        A dash means that the figure is undefined. Yearly figures scale by{' '}
        {quantityText(run.calendar.barsPerYear)} bars, so they say little about a short run.
      </p>
    </Dialog>
  );
}
