import './pins.css';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type JSX, useState } from 'react';
import { pinStep } from '../../api/prompts';
import { engine } from '../../api/worker';
import { type Assertion, breachOf } from '../../prompts/assertions';
import type { RunRecord } from '../../run/record';
import { usePins } from '../prompts/queries';
import { Callout } from '../shared/callout';
import { Dialog } from '../shared/dialog';
import { AssertionFields, type AssertionForm, formOf } from './assertion-fields';

interface PinDialogProps {
  run: RunRecord;
  step: number;
  onClose(): void;
}

/** Pins a step, or changes what its pin asserts. */
export function PinDialog({ run, step, onClose }: PinDialogProps): JSX.Element {
  const pinned = usePins(run.setup).find((pin) => pin.runId === run.id && pin.step === step);
  const [changed, setForm] = useState<AssertionForm>();
  const { data: outcome } = useQuery({
    queryKey: ['step outcome', run.id, step],
    queryFn: () => engine.stepOutcome(run.id, step),
  });
  // It starts from what went wrong at the step.
  const invented: Assertion[] = outcome?.invented.length ? [{ kind: 'no-invented-cause' }] : [];
  const form = changed ?? formOf(pinned?.assertions ?? [{ kind: 'valid-reply' }, ...invented]);
  const breaches = outcome && form.on.filter((kind) => breachOf(form[kind], outcome)).length;
  const saving = useMutation({
    mutationFn: () =>
      pinStep(
        run.id,
        step,
        form.on.map((kind) => form[kind]),
      ),
    onSuccess: onClose,
  });
  return (
    <Dialog title={`Pin step ${step + 1}`} onClose={onClose}>
      <p className="muted">
        Say what a good answer does here. After an edit, <b>Pins</b> under the editor asks every pinned step
        again, with the account and market as they were.
      </p>
      <AssertionFields form={form} symbols={run.setup.symbols} onChange={setForm} />
      {saving.error && <Callout tone="down">{saving.error.message}</Callout>}
      <div className="row">
        <span className="muted small" role="status">
          {breaches === 0
            ? "The run's own answer passes, so this pin guards against a regression."
            : breaches && `The run's own answer fails ${breaches} of these.`}
        </span>
        <button
          type="button"
          className="button primary push"
          disabled={form.on.length === 0 || saving.isPending}
          onClick={() => saving.mutate()}
        >
          {pinned ? 'Save' : 'Pin'}
        </button>
      </div>
    </Dialog>
  );
}
