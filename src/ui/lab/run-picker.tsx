import { X } from 'lucide-react';
import type { JSX } from 'react';
import { BENCHMARKS } from '../../benchmarks/catalogue';
import { recordingsIn } from '../../benchmarks/recordings';
import { COST_PRESETS } from '../../exchange/cost-presets';
import { VENUES } from '../../exchange/venue';
import type { LabSource } from '../../lab/source';
import { useDatasets, useRuns } from '../shared/queries';
import { EXAMPLES, MOST_RUNS, showInLab, useLabState } from './lab-state';

interface Choice {
  name: string;
  sources: LabSource[];
  /** A preset that it is best seen under. */
  costs?: string;
}

const keyOf = (sources: LabSource[]): string => JSON.stringify(sources);

function useChoices(): Record<string, Choice[]> {
  const datasets = useDatasets().data ?? [];
  const recordings = recordingsIn(datasets);
  const markets = datasets.filter(({ id }) => recordings.some(({ benchmark }) => benchmark === id));
  return {
    'Your runs': (useRuns().data ?? [])
      .filter(({ stepsDone }) => stepsDone > 0)
      .map(({ id, name }) => ({ name, sources: [{ runId: id }] })),
    'Scripted examples': EXAMPLES.map(({ name, source }) => ({ name, sources: [source] })),
    'All the recorded models': markets.map(({ id, venue }) => {
      const own = recordings.filter(({ benchmark }) => benchmark === id);
      return {
        name: `All ${own.length} · ${BENCHMARKS[own[0].benchmark].name}`,
        sources: own.map((one) => ({ runId: one.id })),
        costs: VENUES[venue].defaultCosts,
      };
    }),
    Recordings: recordings.map(({ id, model, benchmark }) => ({
      name: `${model} · ${BENCHMARKS[benchmark].name}`,
      sources: [{ runId: id }],
    })),
  };
}

function Options({
  choices,
  offer,
}: {
  choices: Record<string, Choice[]>;
  offer(choice: Choice): boolean;
}): JSX.Element {
  return (
    <>
      {Object.entries(choices).map(
        ([group, list]) =>
          list.some(offer) && (
            <optgroup key={group} label={group}>
              {list.filter(offer).map(({ name, sources }) => (
                <option key={keyOf(sources)} value={keyOf(sources)}>
                  {name}
                </option>
              ))}
            </optgroup>
          ),
      )}
    </>
  );
}

/** `names` are those of the runs that have opened. */
export function RunPicker({ names = [] }: { names?: string[] }): JSX.Element {
  const { sources } = useLabState();
  const choices = useChoices();
  const find = (key: string): Choice | undefined =>
    Object.values(choices)
      .flat()
      .find((choice) => keyOf(choice.sources) === key);
  const first = keyOf(sources.slice(0, 1));
  const choose = (key: string): void => {
    const { sources: chosen = sources, costs } = find(key) ?? {};
    showInLab(chosen, costs ? { costs: COST_PRESETS[costs].costs, delay: 0, scale: 1 } : undefined);
  };
  const setSources = (next: LabSource[]): void => useLabState.setState({ sources: next });
  return (
    <div className="stack backstage">
      <select aria-label="Run" value={first} onChange={({ target }) => choose(target.value)}>
        {!find(first) && <option value={first}>{names[0] ?? '…'}</option>}
        <Options choices={choices} offer={() => true} />
      </select>
      {sources.length > 1 && (
        <ul className="rivals">
          {sources.slice(1).map((source, place) => (
            <li key={keyOf([source])} className="badge row">
              <button
                type="button"
                className="clip"
                title="Take this one apart"
                onClick={() => setSources([source, ...sources.filter((other) => other !== source)])}
              >
                {names[place + 1] ?? '…'}
              </button>
              <button
                type="button"
                aria-label={`Remove ${names[place + 1] ?? 'this run'}`}
                onClick={() => setSources(sources.filter((other) => other !== source))}
              >
                <X size={12} />
              </button>
            </li>
          ))}
        </ul>
      )}
      {sources.length < MOST_RUNS && (
        <select
          aria-label="Compare with"
          value=""
          onChange={({ target }) => setSources([...sources, ...(find(target.value)?.sources ?? [])])}
        >
          <option value="">Compare with…</option>
          <Options
            choices={choices}
            offer={(choice) =>
              choice.sources.length === 1 &&
              !sources.some((source) => keyOf([source]) === keyOf(choice.sources))
            }
          />
        </select>
      )}
    </div>
  );
}
