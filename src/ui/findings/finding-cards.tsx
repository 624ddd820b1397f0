import { TriangleAlert } from 'lucide-react';
import type { JSX } from 'react';
import { MODES, stepsOf } from '../../findings/finding';
import { counted } from '../../text';
import { Evidence, finderOf } from './evidence';
import type { ListedFinding } from './use-review';

const MOST_SHOWN = 4;

/** A card for each finding that was seen at `step`. */
export function FindingCards({ findings, step }: { findings: ListedFinding[]; step: number }): JSX.Element {
  const cardOf = (finding: ListedFinding): JSX.Element | false => {
    const { mode, title, summary, sightings } = finding;
    const here = sightings.filter((sighting) => sighting.step === step);
    if (here.length === 0) return false;
    const others = stepsOf(sightings).length - 1;
    return (
      <section
        key={`${title} ${finderOf(finding)}`}
        className="card finding"
        aria-label={`Finding: ${title}`}
      >
        <h3 className="row warn">
          <TriangleAlert size={13} />
          <span>{title}</span>
        </h3>
        <div className="stack">
          {here.slice(0, MOST_SHOWN).map((sighting, place) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a step may repeat a mistake
            <Evidence key={place} sighting={sighting} />
          ))}
          {here.length > MOST_SHOWN && (
            <p className="muted">And {here.length - MOST_SHOWN} more at this step.</p>
          )}
          {mode === 'overtrading' && <p className="muted">{summary}</p>}
          <p className="muted small prose">
            {MODES[mode]} · found by {finderOf(finding)}
            {others > 0 && ` · ${counted(others, 'other step')}`}
          </p>
        </div>
      </section>
    );
  };
  return <>{findings.map(cardOf)}</>;
}
