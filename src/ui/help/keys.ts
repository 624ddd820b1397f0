import type { Route } from '../shared/route';

/** Alternatives are set apart by spaces. */
export type Keys = [keys: string, does: string][];

const SCREEN_KEYS: Partial<Record<Route['screen'], Keys>> = {
  workbench: [
    ['← →', 'Move a step'],
    ['Shift+← Shift+→', 'Go to a step with an order, event, error or finding'],
    ['Home End', 'On the timeline, go to the first or last step'],
    ['← → ↑ ↓', 'On the gap between two panes, resize them'],
  ],
  book: [['← → Home End', 'Step the order through the book']],
  lessons: [
    ['→ Space PageDown', 'Reveal, then go on'],
    ['← Shift+Space PageUp', 'Go back'],
    ['Digits', 'Pick a choice, or type a number'],
  ],
};

const COMMON_KEYS: Keys = [
  ['Tab Shift+Tab', 'Go to the next or previous control'],
  ['F6 Shift+F6', 'Go to the next or previous panel'],
  ['Escape', 'Close a dialog, or end a presentation'],
  ['?', 'Open this list, over a dialog too'],
];

export const CHART_KEYS: Keys = [
  ['← → Home End', 'Read the figures at another point'],
  ['PageUp PageDown', 'Move by a tenth of what is in view'],
  ['+ − 0', 'Zoom candles in or out, or show them all'],
];

export function keysOf(route: Route): Keys {
  const isShelf = route.screen === 'lessons' && !route.lessonId;
  return [...((!isShelf && SCREEN_KEYS[route.screen]) || []), ...COMMON_KEYS];
}
