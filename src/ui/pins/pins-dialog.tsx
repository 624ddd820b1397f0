import './pins.css';
import { useMutation } from '@tanstack/react-query';
import { type JSX, useEffect, useRef, useState } from 'react';
import { type PinRound, rerunPins } from '../../api/prompts';
import { billOf, estimateTokens } from '../../models/bill';
import type { Price } from '../../models/settings';
import type { Pin } from '../../prompts/pin';
import type { PromptVersion } from '../../prompts/version';
import type { Forecast } from '../../run/forecast';
import type { Prompts } from '../../run/spec';
import { counted } from '../../text';
import { promptNameOf, useDraftVersion } from '../prompts/draft-version';
import { usePins, usePromptVersions } from '../prompts/queries';
import { Callout } from '../shared/callout';
import { Dialog } from '../shared/dialog';
import { spendText } from '../shared/format';
import { useRuns } from '../shared/queries';
import { pick, updateDraft, useDraft } from '../workbench/draft';
import { CapInput, estimateText } from '../workbench/spending';
import { useDraftConnection, useModelPrice } from '../workbench/use-plan';
import { PinCard, standingOf } from './pin-card';

const sizeOf = (prompts: Prompts): number =>
  estimateTokens(
    Object.values(prompts)
      .map(({ system = '', user }) => system + user)
      .join(' '),
  );

/** What each step last took, and whatever the prompts have grown by since. */
function forecastOf(
  pins: Pin[],
  prompts: Prompts,
  library: PromptVersion[],
  price: Price | null,
  samples: number,
): Forecast {
  const total = { calls: 0, input: 0, output: 0 };
  for (const pin of pins) {
    const {
      outcomes: [{ usage }],
      promptVersion,
    } = pin.now ?? pin.before;
    const growth =
      sizeOf(prompts) - sizeOf(library.find(({ id }) => id === promptVersion)?.prompts ?? prompts);
    total.calls += samples * usage.calls;
    total.input += samples * (usage.input + usage.calls * Math.max(0, growth));
    total.output += samples * usage.output;
  }
  const dollars = price && billOf({ ...total, cached: 0, cacheWrite: 0 }, price);
  return { calls: total.calls, inputTokens: total.input, outputTokens: total.output, dollars };
}

function tallyOf(pins: Pin[]): string {
  const count = (...words: string[]): number =>
    pins.filter((pin) => words.includes(standingOf(pin)[0])).length;
  const changes = ['fixed', 'broken']
    .filter((word) => count(word) > 0)
    .map((word) => `${count(word)} ${word}`);
  return `${count('passes', 'fixed')} of ${counted(pins.length, 'pin')} passing${changes.length > 0 ? `: ${changes.join(', ')}` : ''}.`;
}

export function PinsDialog({ onClose }: { onClose(): void }): JSX.Element {
  const draft = useDraft();
  const pins = usePins(draft);
  const runs = useRuns().data ?? [];
  const library = usePromptVersions();
  const editor = useDraftVersion();
  const connection = useDraftConnection();
  const { price, loading } = useModelPrice();
  const [round, setRound] = useState<PinRound>();
  const [samples, setSamples] = useState(() => pins[0]?.now?.outcomes.length ?? 1);
  const stop = useRef<AbortController>(undefined);
  // Nothing is paid for out of sight.
  useEffect(() => () => stop.current?.abort(), []);
  const rerun = useMutation({
    mutationFn() {
      stop.current = new AbortController();
      setRound(undefined);
      const settings = pick(draft, [
        'benchmark',
        'connection',
        'model',
        'temperature',
        'reasoningEffort',
        'maxOutputTokens',
      ]);
      const change = {
        ...settings,
        prompts: editor.prompts,
        promptName: promptNameOf(draft),
        price,
        samples,
        spendCap: price && draft.spendCap,
      };
      return rerunPins(change, setRound, stop.current.signal);
    },
  });
  const stale = pins.filter(({ now, before }) => {
    const { promptVersion, model, outcomes } = now ?? before;
    return promptVersion !== editor.id || model !== draft.model || outcomes.length < samples;
  });
  const usable = connection && draft.model;

  if (pins.length === 0)
    return (
      <Dialog title="Pinned steps" narrow onClose={onClose}>
        <p>
          A pin is a regression test made from a real step. Open a model's run, go to a decision that matters,
          press <b>Pin</b> in the inspector and say what a good answer does there.
        </p>
        <p className="muted">
          After each edit, one click here asks all of them again. This benchmark has none yet.
        </p>
      </Dialog>
    );
  return (
    <Dialog title="Pinned steps" wide onClose={onClose}>
      <div className="row pins-head">
        <div>
          <p role="status">
            <b>{tallyOf(pins)}</b> {round && !rerun.isPending && `Model spend: ${spendText(round.spend)}.`}
          </p>
          <p className="muted small">
            {!usable
              ? 'Choose a model on the workbench to rerun them with.'
              : stale.length === 0
                ? `These are the results of ${editor.label} with ${draft.model}. Rerunning gives the same saved answers, for free.`
                : `To test ${editor.label} with ${draft.model}: ${estimateText(forecastOf(stale, editor.prompts, library, price, samples))}`}
          </p>
        </div>
        <span className="push" />
        <select
          className="compact"
          aria-label="Times to ask each step"
          value={samples}
          onChange={({ target }) => setSamples(Number(target.value))}
        >
          {[...new Set([1, 3, 5, 10, samples])].map((count) => (
            <option key={count} value={count}>
              Ask {count === 1 ? 'once' : `${count} times`}
            </option>
          ))}
        </select>
        {price && <CapInput value={draft.spendCap} onChange={(spendCap) => updateDraft({ spendCap })} />}
        {rerun.isPending ? (
          <button
            type="button"
            className="button"
            onClick={({ detail }) => detail < 2 && stop.current?.abort()}
          >
            Stop at {round?.done.length ?? 0} of {pins.length}
          </button>
        ) : (
          <button
            type="button"
            className="button primary"
            disabled={!usable || loading}
            onClick={() => rerun.mutate()}
          >
            Rerun all
          </button>
        )}
      </div>
      {pins.some(({ now }) => now?.outcomes.length === 1) && (
        <p className="muted small">
          One answer can pass by chance. Ask several times, and for a control do the same with the old prompt
          first.
        </p>
      )}
      {rerun.error && <Callout tone="down">{rerun.error.message}</Callout>}
      {pins.map((pin) => {
        const run = runs.find(({ id }) => id === pin.runId);
        return (
          run && (
            <PinCard key={pin.id} pin={pin} run={run} problem={round?.problems[pin.id]} onOpen={onClose} />
          )
        );
      })}
    </Dialog>
  );
}
