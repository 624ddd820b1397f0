import { skipToken, useMutation, useQuery } from '@tanstack/react-query';
import { proxy } from 'comlink';
import { type JSX, useEffect, useState } from 'react';
import { engine } from '../../api/worker';
import { counted } from '../../text';
import { Callout } from '../shared/callout';
import { NumberField } from '../shared/fields';
import { billText, compactText } from '../shared/format';
import { specOf, useDraft } from '../workbench/draft';
import { useDraftConnection, useModelPrice } from '../workbench/use-plan';
import { ProbeResults } from './probe-results';

export function ProbeSection(): JSX.Element {
  const draft = useDraft();
  const connection = useDraftConnection();
  const { price, loading } = useModelPrice();
  const [cap, setCap] = useState(draft.spendCap);
  const [answered, setAnswered] = useState(0);
  const [again, setAgain] = useState(0);
  // The questions are the same either way, so the switch beside this must not disturb a probe under way.
  const spec = specOf({ ...draft, blind: false, repeat: draft.repeat + again }, price);
  const plan = useQuery({
    queryKey: ['probe', spec],
    queryFn: connection && draft.model && !loading ? () => engine.planProbe(spec) : skipToken,
    gcTime: 0,
  });
  const sitting = useMutation({
    mutationFn() {
      setAnswered(0);
      return engine.probe(
        spec,
        { connection, cap: price && cap },
        proxy((count: number) => setAnswered(count)),
      );
    },
  });
  const { id, forecast, earlier } = plan.data ?? {};
  const running = sitting.isPending ? id : undefined;
  // Nothing is paid for out of sight: closing the dialog stops it.
  useEffect(() => () => void (running && engine.stopProbe(running)), [running]);

  const error = plan.error ?? sitting.error;
  const result = sitting.isPending ? undefined : (sitting.data ?? earlier);
  const answeredAll = result && !result.message;
  const press = (): void => {
    if (running) void engine.stopProbe(running);
    else if (!answeredAll) sitting.mutate();
    else {
      // The same questions would be answered from the tape.
      sitting.reset();
      setAgain(again + 1);
    }
  };
  const dollars = forecast?.dollars ?? null;
  const bill =
    dollars === null ? 'price unknown, so no cap' : dollars === 0 ? 'free' : `about ${billText(dollars)}`;
  return (
    <section className="contamination stack" aria-label="Probe">
      <h3>Probe</h3>
      <p>
        Asks the model for closing prices of this window, and to recognise masked bars and news. Each question
        offers up to four answers, so the score can be set against guessing.
      </p>
      {!(connection && draft.model) && <p className="muted">Connect and choose a model first.</p>}
      {error && <Callout tone="down">{error.message}</Callout>}
      {forecast && (
        <div className="row probe-start">
          <p className="muted">
            {running
              ? `${answered} of ${forecast.calls} answered`
              : `${counted(forecast.calls, 'call')} · ${compactText(forecast.inputTokens + forecast.outputTokens)} tokens · ${bill}`}
          </p>
          {Boolean(dollars) && !running && (
            <NumberField label="Probe cap, $" blank="none" max={1e6} value={cap} onChange={setCap} />
          )}
          <button
            type="button"
            className={running || answeredAll ? 'button' : 'button primary'}
            onClick={press}
          >
            {running
              ? 'Stop'
              : answeredAll
                ? 'Set up a fresh one'
                : result?.message
                  ? 'Go on'
                  : 'Run the probe'}
          </button>
        </div>
      )}
      {running && <progress value={answered} max={forecast?.calls} aria-label="Progress of the probe" />}
      {result?.scores.some(({ usable, unusable }) => unusable > usable) && (
        <Callout tone="warn">
          Most replies named no option. Read them below: the model may need a higher output limit, or may
          refuse to guess.
        </Callout>
      )}
      {result && <ProbeResults probe={result} />}
    </section>
  );
}
