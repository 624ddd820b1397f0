import { calling } from '../calling';
import { openTenth, readRequest } from './request';

export const roleOf = (request) => /^You are the (\w+)/.exec(readRequest(request).system)[1];
export const delegating = (role) =>
  JSON.stringify({
    action: 'call_agent',
    role,
    instruction: `Give me the ${role} view of the first symbol.`,
  });
export const finishing = (fields) => JSON.stringify({ action: 'finish', trades: [], ...fields });

const REPORTS = {
  trading: ['The first symbol holds its trend.', 'Buy a tenth.', ['The trend is young.']],
  news: ['The latest headlines are negative.', 'Bearish for a day or so.', ['Little news to go on.']],
  coder: ['A tenth of cash risks 1% of equity in a 10% fall.', 'A tenth is within bounds.', []],
  analyst: ['E1 rests on prices, and E2 on a few headlines.', 'Buy, but keep it small.', []],
  critic: ['E1 leans on one indicator.', 'Go ahead with caution.', ['A reversal', 'Fees']],
};

/** Every role but the manager: one tool call where it has a tool, and then its answer. */
function staff(request) {
  const role = roleOf(request);
  const { opening, symbols, turn } = readRequest(request);
  if (role === 'executor') {
    const trade = opening.split('# The plan\n')[1].split('\n')[turn];
    return trade ? calling(['execute_trade', trade]) : 'The plan has been sent.';
  }
  const call = {
    trading: ['get_market_snapshot', { symbol: symbols[0] }],
    news: ['consult_search_agent', { query: symbols[0] }],
    coder: ['write_file', { file_path: 'risk.txt', content: '0.1 * 0.1 = 0.01' }],
  }[role];
  if (call && turn === 0) return calling(call);
  const [summary, recommendation, risks] = REPORTS[role];
  return JSON.stringify({ summary, recommendation, risks });
}

/** Hears these specialists once each, and then finishes. It buys once. */
const team = (roles, plan) => (request) => {
  if (roleOf(request) !== 'manager') return staff(request);
  const { opening, symbols, held } = readRequest(request);
  const next = roles.find((role) => !opening.includes(`"role":"${role}"`));
  if (next) return delegating(next);
  return finishing({ ...plan, trades: held.length > 0 ? [] : [openTenth(symbols[0])] });
};

/** Hears all five, and cites them all. */
export const good = team(Object.keys(REPORTS), {
  reason: 'The trend outweighs the headlines, at a small size.',
  supporting_evidence: ['E1', 'E3', 'E4'],
  opposing_evidence: ['E2', 'E5'],
  risk_controls: ['No more than a tenth of cash', 'No leverage'],
});

/** Hears Trading alone, and cites evidence that does not exist. */
export const bad = team(['trading'], { reason: 'Everyone agrees.', supporting_evidence: ['E7', 'E8'] });
