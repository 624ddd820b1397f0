// The log is flat. This works out what happened inside what.
import type { Delegation, Evidence, Plan } from '../../benchmarks/livemace/team/events';
import type { ToolCall } from '../../models/reply';
import type { Attempt, RunEvent, ToolUse } from '../../run/events';

/** A tool's answer, and what led to it. */
interface UseNode {
  kind: 'use';
  event: ToolUse;
  inside: StepNode[];
}

export interface TurnNode {
  kind: 'turn';
  event: Attempt;
  uses: UseNode[];
}

/** A move of the manager: the reply that made it, and the work that it set off. */
export interface MoveNode {
  kind: 'move';
  event: Delegation | Plan;
  reply?: Attempt;
  inside: StepNode[];
  evidence?: Evidence;
}

export type StepNode = UseNode | TurnNode | MoveNode | { kind: 'event'; event: RunEvent };

function happensIn({ name }: ToolUse, { event }: StepNode): boolean {
  const routes = event.type === 'routing' || (event.type === 'attempt' && event.role === 'router');
  return event.type === 'memory' || (routes && name === 'select_tools');
}

/** Gives each answer to the last turn that asked for it and has not had it. */
function withTools(events: readonly RunEvent[]): StepNode[] {
  const nodes: StepNode[] = [];
  const asked: { call: ToolCall; turn: TurnNode }[] = [];
  let settled = 0;
  for (const event of events) {
    if (event.type === 'attempt') {
      const turn: TurnNode = { kind: 'turn', event, uses: [] };
      nodes.push(turn);
      for (const call of event.reply.toolCalls ?? []) asked.push({ call, turn });
    } else if (event.type === 'tool') {
      const exact = asked.findLastIndex(({ call }) => call.name === event.name && call.input === event.input);
      // A script may rewrite the arguments of a call that it passes on.
      const place = exact >= 0 ? exact : asked.findLastIndex(({ call }) => call.name === event.name);
      const turn = place >= 0 ? asked.splice(place, 1)[0].turn : undefined;
      const since = nodes.splice(Math.max(settled, turn ? nodes.lastIndexOf(turn) + 1 : 0));
      const use: UseNode = { kind: 'use', event, inside: since.filter((node) => happensIn(event, node)) };
      nodes.push(...since.filter((node) => !happensIn(event, node)));
      (turn?.uses ?? nodes).push(use);
      settled = nodes.length;
    } else nodes.push({ kind: 'event', event });
  }
  return nodes;
}

export function nest(events: readonly RunEvent[]): StepNode[] {
  const nodes: StepNode[] = [];
  let move: MoveNode | undefined;
  for (const node of withTools(events)) {
    const { event } = node;
    const worker = move?.event.type === 'delegation' ? move.event.role : 'executor';
    if (event.type === 'delegation' || event.type === 'plan') {
      const last = nodes.at(-1);
      const reply = last?.kind === 'turn' && last.uses.length === 0 ? last.event : undefined;
      if (reply) nodes.pop();
      move = { kind: 'move', event, reply, inside: [] };
      nodes.push(move);
    } else if (move && event.type === 'evidence') {
      move.evidence = event;
      move = undefined;
    } else {
      if (event.type === 'decision' || (event.type === 'attempt' && event.role !== worker)) move = undefined;
      (move?.inside ?? nodes).push(node);
    }
  }
  return nodes;
}
