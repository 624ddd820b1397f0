import { Plus } from 'lucide-react';
import type { JSX } from 'react';

interface SavedListProps {
  names: string[];
  /** Undefined while a new one is being added. */
  chosen: string | undefined;
  noun: string;
  /** An empty name asks for a new one. */
  onChoose(name: string): void;
  onRemove(name: string): void;
}

export function SavedList({ names, chosen, noun, onChoose, onRemove }: SavedListProps): JSX.Element {
  return (
    <div className="row connection-list">
      {names.map((name) => (
        <button
          key={name}
          type="button"
          className="button"
          aria-pressed={name === chosen}
          onClick={() => onChoose(name)}
        >
          {name}
        </button>
      ))}
      <button type="button" className="button" aria-pressed={!chosen} onClick={() => onChoose('')}>
        <Plus size={14} /> Add
      </button>
      {chosen && (
        <button type="button" className="text-button push" onClick={() => onRemove(chosen)}>
          Remove this {noun}
        </button>
      )}
    </div>
  );
}
