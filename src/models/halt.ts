import type { CallFailure, FailureKind } from './failures';
import { Pause } from './reply';

/** A pause whose cause would stop any other run of the same connection or budget too. */
export class Halt extends Pause {}

const HALTING: FailureKind[] = [
  'key',
  'credit',
  'daily-quota',
  'origin',
  'organisation',
  'unreachable',
  'not-an-api',
  'rate-limit',
];

export function pauseFor({ kind, message }: CallFailure): Pause {
  return HALTING.includes(kind) ? new Halt(message) : new Pause(message);
}
