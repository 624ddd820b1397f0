import './contamination.css';
import { type JSX, useState } from 'react';
import { cutoffDateSchema } from '../../blind/cutoff';
import { Dialog } from '../shared/dialog';
import { CheckField, Field } from '../shared/fields';
import { updateDraft, useDraft } from '../workbench/draft';
import { BLIND_ABOUT, BLIND_LIMIT } from './blind-switch';
import { CutoffBadge, describeExposure } from './cutoff-badge';
import { ProbeSection } from './probe-section';
import { enterCutoff, type Sitting, useCutoff } from './use-cutoff';

function CutoffSection({ sitting }: { sitting: Sitting }): JSX.Element {
  const found = useCutoff(sitting);
  const { cutoff } = found;
  const [typed, setTyped] = useState(cutoff?.source === 'user' ? cutoff.date : '');
  const isValid = (text: string): boolean => text === '' || cutoffDateSchema.safeParse(text).success;
  const change = (text: string): void => {
    setTyped(text);
    if (isValid(text)) enterCutoff(sitting, text);
  };
  return (
    <section className="contamination stack" aria-label="Cut-off">
      <div className="row">
        <h3>Cut-off</h3>
        <CutoffBadge {...sitting} />
        <span className="muted small push clip">
          {sitting.model} · {sitting.window.start} to {sitting.window.end}
        </span>
      </div>
      <p>
        {describeExposure(found)} Stated cut-offs can be wrong, and later tuning adds to what a model knows.
      </p>
      <div className="field-grid">
        <Field label="Cut-off, if you know better">
          {(id) => (
            <>
              <input
                id={id}
                value={typed}
                placeholder="YYYY-MM or YYYY-MM-DD"
                aria-invalid={!isValid(typed)}
                onChange={({ target }) => change(target.value.trim())}
              />
              {!isValid(typed) && <p className="down small">Needs a month or a day, as in 2025-01.</p>}
            </>
          )}
        </Field>
      </div>
    </section>
  );
}

export function ContaminationDialog({
  sitting,
  onClose,
}: {
  sitting: Sitting;
  onClose(): void;
}): JSX.Element {
  const blind = useDraft((draft) => draft.blind);
  return (
    <Dialog title="Has the model seen this market?" onClose={onClose}>
      <CutoffSection sitting={sitting} />
      <section className="contamination stack">
        <CheckField
          label="Blind mode"
          hint={`${BLIND_ABOUT} ${BLIND_LIMIT}`}
          value={blind}
          onChange={(on) => updateDraft({ blind: on })}
        />
      </section>
      <ProbeSection />
    </Dialog>
  );
}
