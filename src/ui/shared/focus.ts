/** Focuses a box that is no control, so that Tab goes on from its start. */
function focusBox(box: HTMLElement, options?: FocusOptions): void {
  if (!box.hasAttribute('tabindex')) {
    box.tabIndex = -1;
    box.addEventListener('blur', () => box.removeAttribute('tabindex'), { once: true });
  }
  box.focus(options);
}

/** Puts the focus at the start of the screen, past the top bar. */
export function focusScreen(): void {
  const main = document.querySelector('main');
  if (main) focusBox(main, { preventScroll: true });
}

/** Goes to the screen's next or previous panel, and round at the ends. */
export function focusPanel(by: 1 | -1): void {
  const panels = [...document.querySelectorAll<HTMLElement>('main .panel:not(.panel *)')].filter((panel) =>
    panel.checkVisibility(),
  );
  const at = panels.findIndex((panel) => panel.contains(document.activeElement));
  const panel = panels.at(at < 0 ? Math.min(by, 0) : (at + by) % panels.length);
  if (panel) focusBox(panel);
}

/** What has the focus, and then each box around it. */
export function focusedPath(): HTMLElement[] {
  const path = [];
  for (let part = document.activeElement; part && part !== document.body; part = part.parentElement)
    if (part instanceof HTMLElement) path.push(part);
  return path;
}

/** Gives the focus back to where it was or, if that has gone, to the nearest box around it. */
export function returnFocus([opener, ...boxes]: HTMLElement[]): void {
  const isLost = (): boolean => document.activeElement === document.body;
  const box = boxes.find(({ isConnected }) => isConnected);
  if (isLost()) opener?.focus({ preventScroll: true });
  if (isLost() && box) focusBox(box, { preventScroll: true });
  if (isLost()) document.querySelector<HTMLElement>('[role="dialog"]')?.focus();
  if (isLost()) focusScreen();
}
