import type { JSX } from 'react';
import { runColour } from '../lab/wording';
import { useLook } from '../shared/presentation';

export const DASHES = '5 3';

export interface Stroke {
  /** Which of the run colours it has. */
  place: number;
  dashed?: boolean;
}

export function Swatch({ place, dashed }: Stroke): JSX.Element {
  const { colours } = useLook();
  return (
    <svg className="swatch" width="18" height="4" aria-hidden="true">
      <path
        d="M0 2h18"
        stroke={runColour(place, colours)}
        strokeWidth="3"
        strokeDasharray={dashed ? DASHES : undefined}
      />
    </svg>
  );
}
