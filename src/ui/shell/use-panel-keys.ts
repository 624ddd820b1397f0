import { focusPanel } from '../shared/focus';
import { useKeys } from '../shared/use-keys';

/** F6 goes from panel to panel, since a screen may have fifty stops for Tab. */
export function usePanelKeys(): void {
  useKeys((event) => {
    if (event.key !== 'F6' || document.querySelector('[role="dialog"]')) return;
    event.preventDefault();
    focusPanel(event.shiftKey ? -1 : 1);
  });
}
