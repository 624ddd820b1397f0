import type { Render } from '../../../agents/agent';
import type { Consultation } from '../../../agents/llm/consultation';
import { refusal, remoteTools, type Tool } from '../../../agents/tools/tool';
import type { Message } from '../../../models/reply';
import type { LlmSetup } from '../../../run/spec';
import { counted } from '../../../text';
import type { OptionValues } from '../../options';
import { briefingOf } from '../briefing';
import { converse } from '../conversation';
import type { Kit } from '../kit';
import type { Evidence } from './events';
import { conflictsIn, describeEvidence, evidenceFrom } from './evidence';
import { flawOf } from './execution';
import { type Finish, type Move, readMove } from './replies';
import { SPECIALISTS, type Specialist, titleOf } from './roles';
import type { TEAM_OPTIONS, TEAM_VARIABLES } from './scaffold';

const TOOLS: Record<Specialist, string[]> = {
  trading: ['get_market_snapshot', 'get_kline_history', 'get_account_state'],
  news: ['consult_search_agent'],
  coder: ['run_javascript', 'execute_shell_command', 'read_file', 'write_file'],
  analyst: [],
  critic: [],
};
const EVIDENCE_SHOWN: Record<string, number> = { manager: 10, analyst: 6, critic: 6 };
const LOG_LINES = 16;
const LONGEST_LOG_LINE = 400;
const MOST_SEARCHES = 3;

export interface Team {
  setup: LlmSetup;
  options: OptionValues<typeof TEAM_OPTIONS>;
  render: Render;
  kit: Kit;
  /** Of the round's model calls. */
  callsLeft(): number;
}

type Values = Record<keyof typeof TEAM_VARIABLES, unknown>;

/** One round's work of the manager and its specialists, up to a plan. Nothing is traded in it. */
export class Meeting {
  readonly evidence: Evidence[] = [];
  readonly #called: Specialist[] = [];
  readonly #log: string[] = [];
  #steps = 0;

  constructor(
    private readonly team: Team,
    private readonly consultation: Consultation,
  ) {}

  /** Every role gets every variable, so that no edit of a prompt can stop a run. */
  requestOf(role: string, more: Partial<Values> = {}): Message[] {
    const { setup, options, render, kit, callsLeft } = this.team;
    const calls = SPECIALISTS.map(
      (one) => `${one} ${this.#called.filter((called) => called === one).length}`,
    );
    const values: Values = {
      instruction: '',
      plan: '',
      evidence: role in EVIDENCE_SHOWN ? describeEvidence(this.evidence.slice(-EVIDENCE_SHOWN[role])) : '',
      conflicts: conflictsIn(this.evidence).join('\n'),
      log: this.#log.slice(-LOG_LINES).join('\n'),
      call_counts: calls.join(', '),
      steps_left: options.managerSteps - this.#steps,
      calls_left: callsLeft(),
      files: kit.files.list().join('\n'),
    };
    return render(role, { ...briefingOf(this.consultation.desk, setup.decideEvery), ...values, ...more });
  }

  async hold(): Promise<Finish | { cause: string }> {
    const { options, callsLeft } = this.team;
    while (this.#steps < options.managerSteps && callsLeft() > 0) {
      const move = await this.#askManager();
      if (move?.action === 'finish') return move;
      // With no step or call left to read it, a specialist's answer would be wasted.
      if (move && this.#steps < options.managerSteps && callsLeft() > 1) await this.#delegate(move);
      else if (move) this.#note('No call was left for the specialist. Finish now.');
    }
    const spent =
      this.#steps < options.managerSteps
        ? `its team had made ${counted(options.callsARound, 'call')}`
        : `it had used ${counted(this.#steps, 'step')}`;
    return { cause: `the manager had no plan when ${spent}.` };
  }

  #note(line: string): void {
    this.#log.push(`Step ${this.#steps}: ${line.replace(/\s+/g, ' ').slice(0, LONGEST_LOG_LINE)}`);
  }

  async #askManager(): Promise<Move | undefined> {
    const answer = await this.consultation.call({ role: 'manager', messages: this.requestOf('manager') });
    this.#steps++;
    const read = readMove(answer.reply);
    const message = 'problem' in read ? read.problem : this.#objectionTo(read.value);
    this.consultation.note(answer, 'manager', message ? { error: { kind: 'schema', message } } : {});
    if (message) this.#note(`your reply was refused. ${message}`);
    return 'value' in read && !message ? read.value : undefined;
  }

  #objectionTo(move: Move): string | undefined {
    if (move.action !== 'finish') return undefined;
    if (!this.evidence.some(({ role }) => role === 'trading'))
      return 'A round cannot finish until the trading specialist has reported.';
    return move.trades.flatMap((trade, place) => {
      const flaw = flawOf(trade, this.consultation.desk);
      return flaw ? `Trade ${place + 1}: ${flaw}` : [];
    })[0];
  }

  #toolsOf(role: Specialist): Tool[] {
    const ours = this.team.kit.named(...TOOLS[role]);
    return role === 'trading' ? [...ours, ...remoteTools(this.team.setup.remoteTools, ours)] : ours;
  }

  async #delegate({ role, instruction, reason }: Exclude<Move, Finish>): Promise<void> {
    const { setup, options, callsLeft } = this.team;
    const { desk } = this.consultation;
    const { step } = desk.market;
    desk.record({ type: 'delegation', step, role, instruction, reason });
    this.#called.push(role);
    this.#note(`you asked ${role}: ${instruction}`);
    let searches = 0;
    const ending = await converse(this.consultation, {
      role,
      opening: this.requestOf(role, { instruction }),
      tools: () => this.#toolsOf(role),
      turns: Math.min(options.specialistTurns, callsLeft() - 1),
      callsATurn: options.callsATurn,
      maxAttempts: setup.maxAttempts,
      intercept: ({ name }) =>
        role === 'news' && TOOLS.news.includes(name) && ++searches > MOST_SEARCHES
          ? refusal(`You have had your ${MOST_SEARCHES} searches. Report what they found.`)
          : undefined,
      lacks: () => undefined,
    });
    if ('cause' in ending) {
      const text = `${titleOf(role)} gave no evidence: ${ending.cause}`;
      desk.record({ type: 'note', step, kind: 'remark', text });
      return this.#note(text);
    }
    const item: Evidence = {
      type: 'evidence',
      step,
      id: `E${this.evidence.length + 1}`,
      role,
      ...evidenceFrom(ending.words),
    };
    this.evidence.push(item);
    desk.record(item);
    this.#note(`${role} reported ${item.id}, ${item.stance}.`);
  }
}
