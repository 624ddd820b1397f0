import { Presentation, X } from 'lucide-react';
import { type JSX, useEffect, useMemo } from 'react';
import { create } from 'zustand';
import { type Palette, paletteOf } from './palette';
import { useKeys } from './use-keys';
import { useTheme } from './view';

export const usePresenting = create<boolean>(() => false);

function present(on: boolean): void {
  // At once, since charts read their colours from the page as they render.
  document.documentElement.toggleAttribute('data-presenting', on);
  usePresenting.setState(on, true);
}

/** What charts are drawn with: on a projector, larger type and no red against green. */
export function useLook(): { colours: Palette; em: number } {
  const theme = useTheme();
  const presenting = usePresenting();
  return useMemo(() => ({ colours: paletteOf(theme), em: presenting ? 17 : 12 }), [theme, presenting]);
}

/** The presentation ends with Escape, or when this button's screen goes. */
export function PresentButton(): JSX.Element {
  const presenting = usePresenting();
  useKeys(({ key, defaultPrevented }) => {
    if (key === 'Escape' && !defaultPrevented) present(false);
  });
  useEffect(() => () => present(false), []);
  return (
    <>
      {/* The top bar is hidden, and the page's heading with it. */}
      {presenting && <h1 className="visually-hidden">Tapebench</h1>}
      <button type="button" className="button" onClick={() => present(!presenting)}>
        {presenting ? <X size={14} /> : <Presentation size={14} />}{' '}
        {presenting ? 'End presentation' : 'Present'}
      </button>
    </>
  );
}
