import { agentName } from '../../agents/names';
import { venueOf } from '../../exchange/terms';
import { OUTCOMES, type Standing } from '../../share/standings';
import type { Cell } from '../shared/save';

/** What each column is sorted by, and what the CSV holds. */
export const COLUMNS = {
  Rank: ({ rank }) => rank,
  File: ({ name }) => name,
  Agent: ({ run }) => run && agentName(run.setup.agent),
  'Net return': ({ figures }) => figures?.totalReturn,
  'Max drawdown': ({ figures }) => figures?.maxDrawdown,
  'Trading costs': ({ figures, run }) => figures && run && figures.costs / venueOf(run.setup).moneyScale,
  Trades: ({ figures }) => figures?.trades,
  'Failed steps': ({ figures }) => figures?.failedSteps,
  'Model spend': ({ figures }) => figures?.spend,
  Check: ({ outcome }) => OUTCOMES[outcome],
} satisfies Record<string, (standing: Standing) => Cell>;
export type Column = keyof typeof COLUMNS;

export function csvRows(standings: Standing[]): Cell[][] {
  return [
    [...Object.keys(COLUMNS), 'Finding', 'Run', 'Currency'],
    ...standings.map((standing) => [
      ...Object.values(COLUMNS).map((cell) => cell(standing)),
      standing.detail,
      standing.run?.name,
      standing.run && venueOf(standing.run.setup).currency,
    ]),
  ];
}
