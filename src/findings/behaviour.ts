import { isOwn } from '../agents/own/code';
import { orderSentIn } from '../evaluation/incidents';
import { startingMoney } from '../evaluation/scoring';
import { FORCED } from '../exchange/events';
import { estimateTokens } from '../models/bill';
import { eventsOfType, type RunEvent } from '../run/events';
import { eventsAt, eventsBetween } from '../run/log';
import { strideOf } from '../run/spec';
import { decimal } from '../text';
import type { Trajectory } from './finding';

const share = (value: number): string => `${decimal(value * 100, 0, 1)}%`;
const count = (value: number): string => decimal(value, 0, value < 10 ? 2 : 0);

export const MEASURES = {
  orders: { name: 'Orders', unit: 'orders a decision', write: count },
  turnover: { name: 'Turnover', unit: 'of equity traded a decision', write: share },
  errors: { name: 'Errors', unit: 'errors a decision', write: count },
  replyTokens: { name: 'Reply length', unit: 'tokens written a decision', write: count },
  exposure: { name: 'Exposure', unit: 'of equity in positions', write: share },
} as const;
export type Measure = keyof typeof MEASURES;

/** What a model did at one decision. */
export interface Conduct extends Record<Measure, number> {
  step: number;
  /** The input tokens of the request that opened the decision. A recording has no count. */
  context: number | null;
}

const isError = (event: RunEvent): boolean =>
  event.type === 'rejected' ||
  (event.type === 'attempt' && event.error !== undefined) ||
  // An invalid order is a rejection as well.
  (event.type === 'tool' && event.outcome === 'invalid' && !/^(?:buy|sell)/.test(event.name));

function isOrder(event: RunEvent): boolean {
  const order = orderSentIn(event);
  return order !== undefined && order.reason !== FORCED;
}

/** One entry for each decision of a model, live or recorded. */
export function conductOf({ setup, log }: Trajectory): Conduct[] {
  const { agent, warmUpSteps } = setup;
  if (agent.kind !== 'llm' && agent.kind !== 'recording') return [];
  // Code decides some steps without its model.
  const steps = new Set(
    eventsOfType(log.events, isOwn(agent) ? 'attempt' : 'decision').map(({ step }) => step),
  );
  return [...steps]
    .filter((step) => step >= warmUpSteps)
    .map((step) => {
      const events = eventsAt(log, step);
      const attempts = eventsOfType(events, 'attempt');
      // Later requests of a step grow with the model's own mistakes and tool calls, which would turn cause and effect round.
      const opening = attempts.find(({ role }) => role !== 'filter');
      const written = [
        ...attempts.map(({ reply }) => reply.usage.output),
        ...eventsOfType(events, 'note').map(({ kind, text }) =>
          kind === 'reasoning' ? estimateTokens(text) : 0,
        ),
      ];
      const fills = eventsOfType(eventsBetween(log, step, step + strideOf(agent)), 'fill');
      const over = (amount: number, equity: number): number => (equity > 0 ? amount / equity : 0);
      return {
        step,
        context: opening?.reply.usage.input ?? null,
        orders: events.filter(isOrder).length,
        turnover: over(
          fills.reduce((sum, { value }) => sum + value, 0),
          log.equity[step - 1] ?? startingMoney({ setup }),
        ),
        errors: events.filter(isError).length,
        replyTokens: written.reduce((sum, tokens) => sum + tokens, 0),
        exposure: over(log.gross[step], log.equity[step]),
      };
    });
}
