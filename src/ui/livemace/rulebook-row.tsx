import type { JSX } from 'react';

export function RulebookRow(): JSX.Element | null {
  return null;
}
