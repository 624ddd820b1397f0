import { useEffect, useEffectEvent } from 'react';

/** Hears every key pressed on the page, after the control that has the focus. */
export function useKeys(onKey: (event: KeyboardEvent) => void): void {
  const hear = useEffectEvent(onKey);
  useEffect(() => {
    addEventListener('keydown', hear);
    return () => removeEventListener('keydown', hear);
  }, []);
}
