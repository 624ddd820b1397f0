import type { HTMLAttributes, JSX, RefCallback } from 'react';

interface ScrollerProps extends HTMLAttributes<HTMLElement> {
  as?: 'div' | 'dl' | 'p' | 'pre' | 'section';
  ref?: RefCallback<HTMLElement>;
}

/** A box that may scroll and hold no control, so the keyboard must be able to stop on it. */
export function Scroller({ as: Box = 'div', ...box }: ScrollerProps): JSX.Element {
  return <Box tabIndex={0} {...box} />;
}
