import { useKeys } from '../../shared/use-keys';
import { type Scene, selectStep, useSelection } from '../selection';
import { nextNotableStep } from './marks';

/** Controls that have their own use for the arrow keys. */
const OWN_ARROWS =
  'input, select, textarea, .monaco-editor, [role="tab"], [role="separator"], [role="dialog"]';

/** Left and right move the selected step from anywhere on the workbench; with Shift, to the next marked step. */
export function useStepKeys(scene: Scene | undefined, flagged: number[]): void {
  useKeys((event) => {
    const target = event.target instanceof Element ? event.target : document.body;
    const taken = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
    if (!scene || taken || target.closest(OWN_ARROWS)) return;
    const steps = scene.log.time.length;
    const step = useSelection.getState().step ?? steps - 1;
    const move = (direction: 1 | -1): number =>
      event.shiftKey
        ? (nextNotableStep(scene.log.events, flagged, step, direction) ?? step)
        : step + direction;
    const ends = target.matches('[role="slider"]') ? { Home: 0, End: steps - 1 } : {};
    const targets: Record<string, number | undefined> = { ArrowLeft: move(-1), ArrowRight: move(1), ...ends };
    const next = targets[event.key];
    if (next === undefined) return;
    event.preventDefault();
    selectStep(next, steps);
  });
}
