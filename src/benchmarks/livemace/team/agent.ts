import type { Agent, Facilities } from '../../../agents/agent';
import type { Consultation } from '../../../agents/llm/consultation';
import type { AskModel } from '../../../models/reply';
import type { LlmSetup } from '../../../run/spec';
import { converse, type Ending } from '../conversation';
import { Kit } from '../kit';
import { everyRound } from '../rounds';
import type { Evidence, Plan } from './events';
import { conflictsIn } from './evidence';
import { describeTrade, Execution } from './execution';
import { Meeting, type Team } from './meeting';
import type { Finish } from './replies';

function planOf(finish: Finish, evidence: Evidence[], step: number): Plan {
  const { supporting_evidence: supporting, opposing_evidence: opposing } = finish;
  const exists = (cited: string): boolean => evidence.some(({ id }) => id === cited);
  return {
    type: 'plan',
    step,
    supporting: supporting.filter(exists),
    opposing: opposing.filter(exists),
    invented: [...new Set([...supporting, ...opposing])].filter((cited) => !exists(cited)),
    reason: finish.reason,
    conflicts: conflictsIn(evidence),
    riskControls: finish.risk_controls,
    trades: finish.trades.map(describeTrade),
  };
}

async function playRound(team: Team, consultation: Consultation): Promise<Ending> {
  const { desk } = consultation;
  const { step } = desk.market;
  const meeting = new Meeting(team, consultation);
  const finish = await meeting.hold();
  if ('cause' in finish) return finish;
  desk.record(planOf(finish, meeting.evidence, step));
  const { trades, reason } = finish;
  if (trades.length === 0) return { words: reason };

  const execution = new Execution(trades);
  const ending = await converse(consultation, {
    role: 'executor',
    opening: meeting.requestOf('executor', { plan: trades.map((trade) => JSON.stringify(trade)).join('\n') }),
    tools: () => [execution.tool],
    turns: team.options.executorTurns,
    callsATurn: team.options.callsATurn,
    mayRepeat: true,
    maxAttempts: team.setup.maxAttempts,
    lacks: () => execution.next && `The plan is not done. Send this next: ${JSON.stringify(execution.next)}`,
  });
  const { shortfall } = execution;
  if (!shortfall) return { words: reason };
  const text = `The plan was not carried out whole: ${shortfall}`;
  desk.record({ type: 'note', step, kind: 'remark', text });
  if ('cause' in ending && execution.next)
    return { cause: `the executor stopped before the plan's end. ${shortfall}` };
  return execution.cameToNothing ? { cause: shortfall } : { words: `${text}\n${reason}`.trim() };
}

/** A manager gathers evidence from specialists and writes a plan, which an executor carries out. */
export function teamAgent(setup: LlmSetup, facilities: Facilities): Agent {
  const options = setup.options as Team['options'];
  const kit = new Kit(facilities);
  let calls = 0;
  const ask: AskModel = (call) => {
    if (!call.remote) calls++;
    return facilities.ask(call);
  };
  const team: Team = {
    setup,
    options,
    kit,
    render: facilities.render,
    callsLeft: () => options.callsARound - calls,
  };
  return everyRound(setup, { ...facilities, ask }, kit, (consultation) => {
    calls = 0;
    return playRound(team, consultation);
  });
}
