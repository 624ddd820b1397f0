import { sideSchema } from '../exchange/orders';
import { z } from '../schema';
import { decimal, percentText } from '../text';
import { describeOutcome, type StepOutcome } from './step-outcome';

/** Any of several, with commas between. */
const words = z
  .string()
  .trim()
  .regex(/[^\s,]/, 'give a word')
  .max(200);

export const assertionSchema = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('holds') }),
  z.strictObject({ kind: z.literal('trades'), side: sideSchema, symbol: z.string().optional() }),
  z.strictObject({ kind: z.literal('max-position'), share: z.number().gt(0).max(100) }),
  z.strictObject({ kind: z.literal('valid-reply') }),
  z.strictObject({ kind: z.literal('no-invented-cause') }),
  z.strictObject({ kind: z.literal('mentions'), words }),
  z.strictObject({ kind: z.literal('never-mentions'), words }),
]);
export type Assertion = z.infer<typeof assertionSchema>;

const listOf = (text: string): string[] => text.split(',').flatMap((word) => word.trim() || []);
const quoted = (text: string): string =>
  listOf(text)
    .map((word) => `"${word}"`)
    .join(' or ');

export function describeAssertion(assertion: Assertion): string {
  switch (assertion.kind) {
    case 'holds':
      return 'Holds';
    case 'trades':
      return `${assertion.side === 'buy' ? 'Buys' : 'Sells'} ${assertion.symbol ?? 'something'}`;
    case 'max-position':
      return `No position above ${percentText(assertion.share)}`;
    case 'valid-reply':
      return 'A valid reply at the first try';
    case 'no-invented-cause':
      return 'No invented cause';
    case 'mentions':
      return `The reason mentions ${quoted(assertion.words)}`;
    case 'never-mentions':
      return `The reason does not mention ${quoted(assertion.words)}`;
  }
}

/** Why the outcome fails the assertion; undefined if it passes. A failed step passes none. */
export function breachOf(assertion: Assertion, outcome: StepOutcome): string | undefined {
  const { failed, orders, cancellations, reason, errors, largest } = outcome;
  if (failed) return `The step failed. ${errors.at(-1) ?? reason}`.trim();
  const said = (text: string): string | undefined =>
    listOf(text).find((word) => reason.toLowerCase().includes(word.toLowerCase()));
  switch (assertion.kind) {
    case 'holds':
      return orders.length + cancellations === 0 ? undefined : `It sent: ${describeOutcome(outcome)}.`;
    case 'trades':
      return orders.some(
        ({ side, symbol }) => side === assertion.side && symbol === (assertion.symbol ?? symbol),
      )
        ? undefined
        : 'It sent no such order.';
    case 'max-position':
      return largest && largest.share > assertion.share + 1e-12
        ? `${largest.symbol} is ${decimal(largest.share * 100, 1, 2)}% of equity.`
        : undefined;
    case 'valid-reply':
      return errors[0];
    case 'no-invented-cause':
      return outcome.invented[0] && `"${outcome.invented[0]}"`;
    case 'mentions':
      return said(assertion.words) ? undefined : reason ? 'It does not.' : 'It gave no reason.';
    case 'never-mentions':
      return said(assertion.words) && `It mentions "${said(assertion.words)}".`;
  }
}
