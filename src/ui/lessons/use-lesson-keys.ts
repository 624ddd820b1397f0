import { useKeys } from '../shared/use-keys';

/** Arrows, Space and a clicker's PageUp and PageDown step. A control that has a use for the first two keeps them. */
export function useLessonKeys(next: () => void, back: () => void): void {
  useKeys((event) => {
    if (!isForLesson(event)) return;
    const { key, shiftKey } = event;
    const within = (selector: string): boolean => (event.target as Element).matches(selector);
    const arrow = !within('input:not([type="checkbox"]), select, .chart-cursor');
    const space = key === ' ' && !within('button:not([aria-pressed="true"]), [type="checkbox"], select');
    if (key === 'PageUp' || (key === 'ArrowLeft' && arrow) || (space && shiftKey)) back();
    else if (key === 'PageDown' || (key === 'ArrowRight' && arrow) || space) next();
    else return;
    event.preventDefault();
  });
}

/** Not a shortcut of the browser's, nor meant for a dialog. A held key must not run past a question. */
export function isForLesson({ altKey, ctrlKey, metaKey, repeat }: KeyboardEvent): boolean {
  return !(altKey || ctrlKey || metaKey || repeat || document.querySelector('[role="dialog"]'));
}
