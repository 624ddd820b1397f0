import { useEffect } from 'react';
import { focusPanel } from '../shared/focus';

/** F6 goes from panel to panel, since a screen may have fifty stops for Tab. */
export function usePanelKeys(): void {
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== 'F6' || document.querySelector('[role="dialog"]')) return;
      event.preventDefault();
      focusPanel(event.shiftKey ? -1 : 1);
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
}
