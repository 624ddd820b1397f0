import { Maximize2, Minimize2 } from 'lucide-react';
import type { JSX } from 'react';
import { IconButton } from '../../shared/icon-button';

export function TallButton({
  tall,
  onChange,
}: {
  tall: boolean;
  onChange(tall: boolean): void;
}): JSX.Element {
  return (
    <IconButton
      label={tall ? 'Show the set-up' : 'Make the editor taller'}
      aria-pressed={tall}
      onClick={() => onChange(!tall)}
    >
      {tall ? <Minimize2 size={13} /> : <Maximize2 size={13} />}
    </IconButton>
  );
}
