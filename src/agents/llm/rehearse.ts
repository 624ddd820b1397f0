import { isMiscount } from '../../exchange/events';
import type { Instruction } from '../../exchange/orders';
import type { Desk } from '../agent';
import type { Verdict } from './consultation';

/** Tries orders on paper. One into a halt or a guardrail is no error of the reply: it is sent, and turned down. */
export function rehearse<T>({ broker }: Desk, instructions: Instruction[], value: T): Verdict<T> {
  const rejections = broker.rehearse(instructions);
  const miscount = rejections.find(isMiscount);
  if (!miscount) return { instructions, value };
  // A blocked sale may be why a later purchase lacks the cash.
  const message = [...new Set(rejections.map((rejection) => rejection.message))].slice(-4).join(' ');
  return { instructions, error: { kind: miscount.cause === 'invalid' ? 'schema' : 'arithmetic', message } };
}
