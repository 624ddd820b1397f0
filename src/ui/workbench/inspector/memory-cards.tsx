import type { JSX } from 'react';
import { scoreOf } from '../../../benchmarks/investorbench/memory';
import type { Recall, Reflection } from '../../../run/events';
import { counted, decimal, quantityText } from '../../../text';
import { Badge } from '../../shared/callout';
import { Card } from './card';

function Memory({ memory, cited }: { memory: Recall['memories'][number]; cited: boolean }): JSX.Element {
  const { id, date, text, similarity, importance, recency } = memory;
  const parts = { similarity, importance: Math.min(importance, 100) / 100, recency };
  return (
    <li className="memory">
      <p className="row small">
        <span className="muted">
          {id} · {date}
        </span>
        {cited && <Badge tone="accent">cited</Badge>}
        <b className="push" title="Similarity, importance and recency added up">
          {decimal(scoreOf(memory), 2)}
        </b>
        <span className="memory-score" aria-hidden>
          {Object.entries(parts).map(([name, part]) => (
            <i key={name} className={name} style={{ width: `${(Math.max(0, part) / 3) * 100}%` }} />
          ))}
        </span>
      </p>
      <p className="memory-text" title={text}>
        {text}
      </p>
      <p className="muted small memory-parts">
        {Object.entries(parts).map(([name, part]) => (
          <span key={name} className={name}>
            {name} {decimal(part, 2)}
          </span>
        ))}
      </p>
    </li>
  );
}

/** What was retrieved, and the score that each owed it to. */
export function RecallCard({
  recall: { memories, measure, stored },
  cited,
}: {
  recall: Recall;
  cited: number[];
}): JSX.Element {
  const layers = [...new Set(memories.map(({ layer }) => layer))];
  return (
    <Card title="Retrieved from memory" aside={`${memories.length} of ${quantityText(stored)}`}>
      <p className="muted small">
        Similarity to the memory query is{' '}
        {measure ? `from the embedding model ${measure}` : 'lexical: shared words, with no embedding model'}.
      </p>
      {layers.map((layer, place) => {
        const inLayer = memories.filter((memory) => memory.layer === layer);
        const used = inLayer.filter(({ id }) => cited.includes(id)).length;
        return (
          <details key={layer} open={place === 0 || undefined}>
            <summary>
              {layer} layer{' '}
              <span className="muted">
                · {counted(inLayer.length, 'item')}, {used} cited
              </span>
            </summary>
            <ul className="memories">
              {inLayer.map((memory) => (
                <Memory key={memory.id} memory={memory} cited={cited.includes(memory.id)} />
              ))}
            </ul>
          </details>
        );
      })}
    </Card>
  );
}

export function ReflectionCard({ reflection: { changes } }: { reflection: Reflection }): JSX.Element {
  return (
    <Card title="Memory afterwards">
      <p className="muted prose">{changes.join('\n') || 'Every memory faded by a step. None moved.'}</p>
    </Card>
  );
}
