// What a pointer learns by resting on something, gathered for those who have none.

export interface Hint {
  /** The words that carry it, if any. */
  label: string;
  icon: Element | null;
  text: string;
}

/** A plot with a cursor is read by that, point by point. */
const HINTED =
  '[title]:not(.monaco-editor *, .tv-lightweight-charts *), svg title:not(.plot:has(+ .chart-cursor) *)';
const LONGEST_LABEL = 40;

function hintOf(element: HTMLElement): Hint | undefined {
  const text = element.title.trim();
  const face = element instanceof HTMLSelectElement ? element.selectedOptions[0] : element;
  // biome-ignore lint/performance/useDomNodeTextContent: only the words on view
  const shown = (face?.innerText ?? '').replace(/\s+/g, ' ').trim();
  const cut = element.scrollWidth > element.clientWidth || element.scrollHeight > element.clientHeight;
  if (!text || !element.checkVisibility()) return undefined;
  if (!shown) return { label: '', icon: element.querySelector('svg'), text };
  const term = element.closest('dd')?.previousElementSibling?.textContent;
  const name = term ?? element.getAttribute('aria-label') ?? shown;
  if (name === text && !cut) return undefined;
  return { label: name.length > LONGEST_LABEL ? `${name.slice(0, LONGEST_LABEL)}…` : name, icon: null, text };
}

/** The hints of the topmost dialog or else of the screen, under the names of their panels. */
export function hintsOnScreen(): [panel: string, hints: Hint[]][] {
  const dialog = [...document.querySelectorAll('[role="dialog"]')].at(-1);
  const scopes = dialog ? [dialog] : [...document.querySelectorAll('.top-bar, main')].reverse();
  const panels = new Map<string, Map<string, Hint>>();
  const add = (element: Element, hint: Hint | undefined): void => {
    if (!hint) return;
    const panel = element.closest('section[aria-label]')?.getAttribute('aria-label') ?? '';
    panels.set(panel, (panels.get(panel) ?? new Map()).set(hint.label + hint.text, hint));
  };
  for (const element of scopes.flatMap((scope) => [...scope.querySelectorAll(HINTED)])) {
    if (element instanceof HTMLElement) add(element, hintOf(element));
    else add(element, { label: '', icon: null, text: element.textContent });
  }
  return [...panels].map(([panel, hints]) => [panel, [...hints.values()]]);
}
