import type { ComponentProps, JSX } from 'react';

/** `label` names the icon, for screen readers and as its tooltip. */
export function IconButton({ label, ...button }: { label: string } & ComponentProps<'button'>): JSX.Element {
  return <button type="button" className="icon-button" aria-label={label} title={label} {...button} />;
}
