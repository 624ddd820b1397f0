import type { JSX } from 'react';
import type { MemoryUse } from '../../benchmarks/livemace/memory/events';
import { WEIGHTS } from '../../benchmarks/livemace/memory/store';
import { counted, decimal } from '../../text';
import { Badge } from '../shared/callout';

function Lesson({
  lesson: { id, text, similarity, recency, score },
}: {
  lesson: MemoryUse['found'][number];
}): JSX.Element {
  const parts = Object.entries({ similarity, recency }).flatMap(([name, value]) =>
    value === undefined ? [] : { name: name as keyof typeof WEIGHTS, value },
  );
  return (
    <li className="memory">
      <p className="row small">
        <span className="muted">Lesson {id}</span>
        {score !== undefined && (
          <>
            <b className="push" title={`${WEIGHTS.similarity} × similarity + ${WEIGHTS.recency} × recency`}>
              score {decimal(score, 2)}
            </b>
            <span className="memory-score" aria-hidden>
              {parts.map(({ name, value }) => (
                <i
                  key={name}
                  className={name}
                  style={{ width: `${Math.max(0, value) * WEIGHTS[name] * 100}%` }}
                />
              ))}
            </span>
          </>
        )}
      </p>
      <p className="prose">{text}</p>
      <p className="muted small memory-parts">
        {parts.map(({ name, value }) => (
          <span key={name} className={name}>
            {name} {decimal(value, 2)}
          </span>
        ))}
      </p>
    </li>
  );
}

/** A read or a write of LiveMACE's memory. */
export function MemoryCard({
  event: { action, text, found, stock, measure, threshold = 0 },
}: {
  event: MemoryUse;
}): JSX.Element {
  const by = measure ? `by the embedding model ${measure}` : 'by shared words';
  const [tone, label, remark] = (
    {
      searched: [
        'accent',
        'searched',
        stock > 0 ? `${found.length} of ${counted(stock, 'lesson')}, ${by}` : 'The memory is empty',
      ],
      added: ['up', 'saved', `as lesson ${stock}`],
      rejected: ['warn', 'duplicate', `Not saved: ${decimal(threshold, 2)} or more alike, ${by}`],
    } as const
  )[action];
  return (
    <section className="stack" aria-label={action === 'searched' ? 'Memory search' : 'Memory addition'}>
      <p className="muted small">
        <Badge tone={tone}>{label}</Badge> {remark}
      </p>
      <p className="prose">{text}</p>
      {found.length > 0 && (
        <ul className="memories">
          {found.map((lesson) => (
            <Lesson key={lesson.id} lesson={lesson} />
          ))}
        </ul>
      )}
    </section>
  );
}
