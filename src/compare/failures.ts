import type { Scorecard } from './scorecard';

/** The steps with no usable reply, of all at which a model had to decide. */
export interface Failures {
  failed: number;
  steps: number;
}

export function failuresOf(cards: readonly Scorecard[]): Failures {
  return {
    failed: cards.reduce((sum, { scores }) => sum + (scores.failedSteps ?? 0), 0),
    steps: cards.reduce((sum, { decisions }) => sum + decisions, 0),
  };
}

/** Its figures then tell of an idle account, not of the model. */
export const mostlyFailed = ({ failed, steps }: Failures): boolean => 2 * failed > steps;
