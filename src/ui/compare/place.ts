import type { RubricChoice } from '../../process/judged';
import type { ScoreId } from '../../process/scores';

const PLACE_VERSION = 1;

/** Where the user was in Compare. It is kept with the history's entry, so that Back returns to it. */
interface Place {
  view?: string;
  /** The score whose step was followed. */
  sheet?: { runIds: string[]; runId?: string; score?: ScoreId; rubrics: RubricChoice };
}

export const keptPlace = (): Place => (history.state?.version === PLACE_VERSION ? history.state : {});

export function keepPlace(change: Place): void {
  history.replaceState({ ...keptPlace(), ...change, version: PLACE_VERSION }, '');
}
