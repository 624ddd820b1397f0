import type { JSX } from 'react';
import type { Routing } from '../../benchmarks/livemace/routing/events';
import { qualityOf, TOP_RELEVANCE } from '../../benchmarks/livemace/routing/quality';
import { counted, decimal } from '../../text';
import type { Tone } from '../shared/callout';
import { Card } from '../workbench/inspector/card';
import './routing-card.css';

const toneOf = (share: number): Tone => (share >= 0.75 ? 'up' : share >= 0.5 ? 'muted' : 'warn');

function Choice({ name, relevance }: Routing['tools'][number]): JSX.Element {
  const share = relevance / TOP_RELEVANCE;
  return (
    <li className="row">
      <code className="clip" title={name}>
        {name}
      </code>
      <span className={`relevance push ${toneOf(share)}`} aria-hidden>
        <i style={{ width: `${share * 100}%` }} />
      </span>
      <span className="muted">
        {relevance} of {TOP_RELEVANCE}
      </span>
    </li>
  );
}

/** One request for tools, and how relevant the router's choice was. */
export function RoutingCard({ event }: { event: Routing }): JSX.Element {
  const { task, tools, dropped = [], attempts = 1, failure } = event;
  const quality = qualityOf(event);
  return (
    <Card
      title="Tools selected"
      aside={
        quality === undefined
          ? 'routing failed'
          : `${counted(tools.length, 'tool')} · RQ ${decimal(quality, 2)}`
      }
      tone={quality === undefined ? 'down' : toneOf(quality)}
    >
      <p className="prose">
        <span className="muted">Task: </span>
        {task}
      </p>
      {failure ? (
        <p className="down prose">{failure} The agent was told, and kept the tools that it had.</p>
      ) : (
        <>
          <ul className="routed-tools small" aria-label="Selected tools and their relevance">
            {tools
              .toSorted((a, b) => b.relevance - a.relevance)
              .map((tool) => (
                <Choice key={tool.name} {...tool} />
              ))}
          </ul>
          <p className="muted small">
            Routing quality (RQ) is mean relevance ÷ {TOP_RELEVANCE}.
            {attempts > 1 && ` The router took ${attempts} attempts.`}
          </p>
        </>
      )}
      {dropped.length > 0 && (
        <p className="prose small">
          <span className="warn">Dropped, not in the catalogue: </span>
          <code>{dropped.join(', ')}</code>
        </p>
      )}
    </Card>
  );
}
