import { type JSX, useState } from 'react';
import { type Check, type Finding, MODES, type Mode, stepsOf } from '../../findings/finding';
import { quantityText } from '../../text';
import { Badge, type Tone } from '../shared/callout';
import { Evidence, finderOf } from './evidence';

const STATUSES: Record<Check['status'], [string, Tone]> = {
  found: ['found', 'warn'],
  none: ['none found', 'up'],
  'not-applicable': ['not applicable', 'muted'],
  'not-judged': ['not judged', 'muted'],
};
const FIRST_LINKS = 12;
const MORE_LINKS = 100;

interface EntryProps {
  finding: Finding;
  /** How many of its sightings to spell out. */
  examples: number;
  onStep(step: number): void;
}

function FindingEntry({ finding, examples, onStep }: EntryProps): JSX.Element {
  const [links, setLinks] = useState(FIRST_LINKS);
  const { title, summary, sightings } = finding;
  const steps = stepsOf(sightings);
  return (
    <div className="finding-entry">
      <p className="row">
        <b>{title}</b>
        <span className="muted small push clip">found by {finderOf(finding)}</span>
      </p>
      <p>{summary}</p>
      {sightings.slice(0, examples).map((sighting, place) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: two may be alike
        <Evidence key={place} sighting={sighting} />
      ))}
      <p className="step-links small">
        <span className="muted">{steps.length > 1 ? 'Steps' : 'Step'}</span>
        {steps.slice(0, links).map((step) => (
          <button
            key={step}
            type="button"
            className="link-button"
            aria-label={`Go to step ${step + 1}`}
            onClick={() => onStep(step)}
          >
            {quantityText(step + 1)}
          </button>
        ))}
        {steps.length > links && (
          <button type="button" className="text-button" onClick={() => setLinks(links + MORE_LINKS)}>
            and {quantityText(steps.length - links)} more
          </button>
        )}
      </p>
    </div>
  );
}

export function ModeList({
  checks,
  onStep,
}: {
  checks: Record<Mode, Check>;
  onStep(step: number): void;
}): JSX.Element {
  return (
    <div>
      {(Object.keys(MODES) as Mode[]).map((mode) => {
        const { status, notes, findings } = checks[mode];
        const [label, tone] = STATUSES[status];
        return (
          <section key={mode} className="failure-mode" aria-label={MODES[mode]}>
            <div>
              <h3>{MODES[mode]}</h3>
              <Badge tone={tone}>{label}</Badge>
            </div>
            <div className="stack">
              {findings.map((finding) => (
                <FindingEntry
                  key={`${finding.title} ${finderOf(finding)}`}
                  finding={finding}
                  examples={mode === 'drift' ? Infinity : 1}
                  onStep={onStep}
                />
              ))}
              <p className="muted small prose">{notes.join('\n')}</p>
            </div>
          </section>
        );
      })}
    </div>
  );
}
