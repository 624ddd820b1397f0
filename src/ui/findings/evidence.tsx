import './findings.css';
import type { JSX } from 'react';
import type { Finding, Sighting } from '../../findings/finding';
import { withoutEmphasis } from './quoted';

const MOST_ORDERS = 6;

export const finderOf = ({ judge }: Finding): string => (judge ? `judge: ${judge}` : 'rule');

export function Evidence({ sighting: { quote, text, orders = [] } }: { sighting: Sighting }): JSX.Element {
  const more = orders.length > MOST_ORDERS ? [`and ${orders.length - MOST_ORDERS} more`] : [];
  return (
    <div className="evidence">
      {quote && <q className="prose">{withoutEmphasis(quote)}</q>}
      <p className="muted prose">{text}</p>
      {orders.length > 0 && (
        <p className="mono prose">{[...orders.slice(0, MOST_ORDERS), ...more].join('\n')}</p>
      )}
    </div>
  );
}
