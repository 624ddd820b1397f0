import { type JSX, useMemo } from 'react';
import type { Entrant } from '../../compare/entrants';
import { LEAST_WINDOWS, type Verdict } from '../../compare/verdict';
import { MOST_RUNS } from '../../experiments/grid';
import { withMoreWindows } from '../../experiments/windows';
import { counted } from '../../text';
import { updateDesign } from '../experiments/design';
import { useWindowUse } from '../prompts/queries';
import { useDataset } from '../shared/queries';
import { navigate } from '../shared/route';
import { adoptSetup } from '../workbench/choices';
import { updateDraft } from '../workbench/draft';
import { canDraw, designOf, setupsOf } from './redraw';

/** Draws up, without starting it, an experiment on the verdict's windows and as many more as it asks for. */
export function MoreWindows({ verdict, sides }: { verdict: Verdict; sides: Entrant[] }): JSX.Element | null {
  const { outcome, outlook, pairs } = verdict;
  const own = sides.filter(({ baseline }) => !baseline);
  const setups = setupsOf(own);
  const count = outcome === 'too few windows' ? LEAST_WINDOWS - pairs.length : (outlook?.moreWindows ?? 0);
  const wanted =
    count > 0 &&
    pairs.length > 0 &&
    (setups.length / pairs.length) * (pairs.length + count) <= MOST_RUNS &&
    canDraw(own);
  const dataset = useDataset(wanted ? setups[0].dataset : undefined).data;
  const { heldOut } = useWindowUse();
  const windows = useMemo(
    () =>
      dataset &&
      withMoreWindows(
        dataset,
        pairs.map(({ window }) => window),
        count,
        heldOut.filter((held) => held.dataset === dataset.id),
      ),
    [dataset, pairs, count, heldOut],
  );
  if (!windows) return null;
  const draw = (): void => {
    // A model's set-up goes last, since it has all that a scripted agent's has.
    for (const { runs } of own.toSorted(
      (a, b) => Number('prompt' in a.traits) - Number('prompt' in b.traits),
    ))
      adoptSetup(runs[0].setup, true);
    const least = (field: 'seed' | 'repeat'): number => Math.min(...setups.map((setup) => setup[field]));
    updateDraft({ seed: least('seed'), repeat: least('repeat') });
    updateDesign(designOf(own, windows));
    navigate({ screen: 'experiments' });
  };
  return (
    <div className="row">
      <button type="button" className="button" onClick={draw}>
        Add {counted(count, 'window')}
      </button>
      <span className="muted small">
        Loads this set-up into a new experiment. Replies on a tape are free.
      </span>
    </div>
  );
}
