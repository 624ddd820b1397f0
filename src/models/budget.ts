import { z } from '../schema';
import { dollars } from '../text';
import { Pause } from './reply';

const amount = z.number().min(0);

export const spendSchema = z.object({
  /** For replies that arrived and whose price is known. */
  billed: amount,
  /** The worst case for calls that were cut off, and for the one in flight. Providers may bill them. */
  unconfirmed: amount,
  /** Replies whose price is unknown. */
  unpricedCalls: z.int().min(0),
  cap: amount.nullable(),
});
export type Spend = z.infer<typeof spendSchema>;

/** A budget that several runs draw on. Both methods throw a `Halt` when no wait could make room. */
export interface SharedBudget {
  /** Saves the run's spend with `worst` set aside, or answers false while calls in flight take up the room. */
  claim(spend: Spend, worst: number): Promise<boolean>;
  hasRoom(spend: Spend, worst: number): Promise<boolean>;
}

export function capText(cap: number): string {
  return dollars(cap, cap < 0.1 ? 4 : 2);
}

/** Sets a call's worst case aside. Saved before the call, it still counts if the tab then closes. */
export function reserve(spend: Spend, worst: number): Spend {
  const used = spend.billed + spend.unconfirmed;
  if (spend.cap !== null && used + worst > spend.cap) {
    throw new Pause(
      `The spending cap of ${capText(spend.cap)} could be passed: ${dollars(used, 4)} is used and the next call may cost up to ${dollars(worst, 4)}. Raise the cap to go on.`,
    );
  }
  return { ...spend, unconfirmed: spend.unconfirmed + worst };
}

export function charge(spend: Spend, bill: number | null): Spend {
  return bill === null
    ? { ...spend, unpricedCalls: spend.unpricedCalls + 1 }
    : { ...spend, billed: spend.billed + bill };
}

/** Under the cap of the first. */
export function together(a: Spend, b: Spend): Spend {
  return {
    billed: a.billed + b.billed,
    unconfirmed: a.unconfirmed + b.unconfirmed,
    unpricedCalls: a.unpricedCalls + b.unpricedCalls,
    cap: a.cap,
  };
}

/** Null without a cap. */
export function leftOf({ cap, billed, unconfirmed }: Spend): number | null {
  return cap && Math.max(0, cap - billed - unconfirmed);
}
