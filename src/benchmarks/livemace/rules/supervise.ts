import type { Agent, Desk } from '../../../agents/agent';
import type { Rejection } from '../../../exchange/events';
import type { Broker } from '../../../exchange/exchange';
import type { Instruction } from '../../../exchange/orders';
import { eventsOfType, type RunEvent } from '../../../run/events';
import type { Setup } from '../../../run/spec';
import { checkOf, stateText } from './audit';
import { type Block, blockOf } from './enforce';
import { byPriority, isHard } from './rulebook';
import { Watch } from './watch';
import { TOPICS } from './wording';

const SCRIPTED = 'Its script sent these orders.';

/** The mask reads any digits in a refusal as a quantity, so a blind agent is told the rule by its topic. */
function refusalText({ rule, note }: Block, blind: boolean): string {
  return blind
    ? `Blocked by the hard rule on ${TOPICS[rule.check]}, which this order would break.`
    : `Blocked by rule ${rule.id} (${TOPICS[rule.check]}). Had it traded: ${note}`;
}

/** A rule's refusal is logged as a guardrail's. */
export const isRuleBlock = ({ message }: Rejection): boolean => /^Blocked by (the hard )?rule /.test(message);

function withSubmit(broker: Broker, submit: Broker['submit']): Broker {
  return new Proxy(broker, {
    get(target, name: keyof Broker) {
      if (name === 'submit') return submit;
      const member = target[name];
      return typeof member === 'function' ? member.bind(target) : member;
    },
  });
}

/** Holds an agent to its run's rulebook, on the real desk. */
export function supervised(agent: Agent, { rulebook, blind }: Setup): Agent {
  if (!rulebook) return agent;
  const rules = byPriority(rulebook);
  const hard = rules.filter(isHard);
  const watch = new Watch();
  /** How many of the desk's recent events have been heard. A decision empties them. */
  let heard = 0;

  return (desk) => {
    const { market, broker, startingCash, memory } = desk;
    const { step } = market;
    // The real desk takes the exchange's events too.
    const log: { record(event: RunEvent): void } = desk;
    const own: RunEvent[] = [];
    const blocks: Block[] = [];

    function listen(): RunEvent[] {
      const events = desk.recent.slice(heard);
      heard = desk.recent.length;
      for (const event of events) watch.hear(event, desk);
      return events;
    }

    function record(event: RunEvent): void {
      own.push(...listen());
      log.record(event);
      if (event.type === 'decision') heard = 0;
    }

    function submit(instruction: Instruction): Rejection | undefined {
      own.push(...listen());
      const block = instruction.action === 'trade' && blockOf(hard, instruction, desk, watch);
      if (!block) return broker.submit(instruction);
      blocks.push(block);
      const message = refusalText(block, blind);
      const rejection = { type: 'rejected', step, instruction, cause: 'guardrail', message } as const;
      record(rejection);
      return rejection;
    }

    function audit(): undefined {
      own.push(...listen());
      const decision = eventsOfType(own, 'decision').at(-1);
      const ordered = own.some(({ type }) => type === 'order' || type === 'timeout');
      if (!decision && !ordered && !own.some(({ type }) => type === 'rejected')) return;
      // A script that only sends orders has decided all the same.
      if (!decision)
        record({ type: 'decision', step, outcome: ordered ? 'traded' : 'held', reason: SCRIPTED });
      const failed = decision?.outcome === 'failed';
      const standing = watch.endRound(desk, { ordered, failed });
      const checks = rules.map((rule) => {
        const blocked = blocks.filter((block) => block.rule === rule).length;
        return { ...checkOf(rule, standing), ...(blocked > 0 && { blocked }) };
      });
      const state = stateText(standing, broker.terms.venue);
      record({ type: 'audit', step, state, checks, ...(failed && { failed }) });
    }

    watch.open(desk);
    listen();
    const watched: Desk = {
      ...{ market, startingCash, memory, record },
      broker: rulebook.enforce ? withSubmit(broker, submit) : broker,
      get recent() {
        return desk.recent;
      },
    };
    return agent(watched)?.then(audit) ?? audit();
  };
}
