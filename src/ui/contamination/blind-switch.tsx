import './contamination.css';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type JSX, useMemo } from 'react';
import { engine } from '../../api/worker';
import { useSettled } from '../shared/queries';
import { specOf, updateDraft, useDraft } from '../workbench/draft';

export const BLIND_ABOUT =
  'The model gets aliases for tickers and names, dates far in the future and rescaled prices. Its orders are mapped back, so fills and charts stay real.';
export const BLIND_LIMIT = 'News can still give a company away.';

const MOST_SHOWN = 4;

export function BlindSwitch(): JSX.Element {
  const blind = useDraft((draft) => draft.blind);
  return (
    <label className="row blind-switch" title={`${BLIND_ABOUT} ${BLIND_LIMIT}`}>
      <input
        type="checkbox"
        checked={blind}
        onChange={({ target }) => updateDraft({ blind: target.checked })}
      />
      Blind
    </label>
  );
}

/** What the mask cannot hide, in general and in the prompts as they stand. */
export function BlindNotes({ onProbe }: { onProbe(): void }): JSX.Element {
  const draft = useDraft();
  const spec = useSettled(useMemo(() => specOf({ ...draft, model: 'model' }), [draft]));
  // A set-up that cannot run is reported beside the Run button.
  const { data: named = [] } = useQuery({
    queryKey: ['named in prompts', spec],
    queryFn: () => engine.namedInPrompts(spec),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const more = named.length > MOST_SHOWN ? ` and ${named.length - MOST_SHOWN} more` : '';
  return (
    <>
      <p className="row muted small">
        {BLIND_LIMIT}
        <button type="button" className="link-button push" onClick={onProbe}>
          Probe
        </button>
      </p>
      {named.length > 0 && (
        <p className="warn small" role="alert">
          Your prompt names {named.slice(0, MOST_SHOWN).join(', ')}
          {more}. That is masked too, but the words around it may tell.
        </p>
      )}
    </>
  );
}
