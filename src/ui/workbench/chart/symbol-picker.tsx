import type { JSX } from 'react';
import { type Scene, useSelection } from '../selection';

const MOST_TABS = 6;

export function SymbolPicker({
  scene,
  symbols,
  symbol,
}: {
  scene?: Scene;
  symbols: string[];
  symbol: string;
}): JSX.Element {
  const traded = new Set(scene?.events.flatMap((event) => (event.type === 'fill' ? event.symbol : [])));
  const choose = (name: string): void => useSelection.setState({ symbol: name, fill: null });
  if (symbols.length > MOST_TABS) {
    return (
      <select
        className="compact"
        aria-label="Symbol on the chart"
        value={symbol}
        onChange={({ target }) => choose(target.value)}
      >
        {symbols.map((name) => (
          <option key={name} value={name}>
            {name}
            {traded.has(name) && ' •'}
          </option>
        ))}
      </select>
    );
  }
  return (
    <div className="tabs symbol-tabs">
      {symbols.map((name) => (
        <button
          key={name}
          type="button"
          aria-pressed={name === symbol}
          className={traded.has(name) ? 'traded' : undefined}
          title={traded.has(name) ? 'Traded at this step' : undefined}
          onClick={() => choose(name)}
        >
          {name}
        </button>
      ))}
    </div>
  );
}
