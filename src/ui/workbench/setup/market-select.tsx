import type { JSX } from 'react';
import { BENCHMARKS } from '../../../benchmarks/catalogue';
import type { DatasetInfo, NamedWindow } from '../../../market/dataset';
import { useDatasets } from '../../shared/queries';
import { navigate } from '../../shared/route';
import { chooseDataset } from '../choices';
import { useDraft } from '../draft';

function windowsOf({ windows, first, last }: DatasetInfo): NamedWindow[] {
  const years = [...new Set([first.slice(0, 4), last.slice(0, 4)])];
  return [
    ...windows,
    {
      id: 'all',
      name: years.length > 1 ? `All of ${years.join('–')}` : 'All of it',
      start: first,
      end: last,
    },
  ];
}

export function MarketSelect({ id, onCustom }: { id: string; onCustom(): void }): JSX.Element {
  const { benchmark, dataset, start, end } = useDraft();
  const own = BENCHMARKS[benchmark].datasets;
  const place = ({ id }: DatasetInfo): number => (own.includes(id) ? own.indexOf(id) : own.length);
  const datasets = (useDatasets().data ?? []).toSorted((a, b) => place(a) - place(b));
  const chosen = datasets.find((info) => info.id === dataset);
  const current = chosen && windowsOf(chosen).find((named) => named.start === start && named.end === end);
  const choose = (value: string): void => {
    const [datasetId, windowId] = value.split('/');
    const info = datasets.find((candidate) => candidate.id === datasetId);
    const named = info && windowsOf(info).find((candidate) => candidate.id === windowId);
    if (info && named) chooseDataset(info, named);
    else if (value === 'data') navigate({ screen: 'data' });
    else onCustom();
  };
  return (
    <select
      id={id}
      value={current ? `${dataset}/${current.id}` : 'own'}
      onChange={({ target }) => choose(target.value)}
    >
      {!current && (
        <option value="own">
          {start} to {end}
          {chosen && ` · ${chosen.name}`}
        </option>
      )}
      {datasets.map((info) => (
        <optgroup key={info.id} label={info.origin === 'real' ? info.name : `${info.name} (${info.origin})`}>
          {windowsOf(info).map((named) => (
            <option key={named.id} value={`${info.id}/${named.id}`}>
              {named.name} · {info.name}
            </option>
          ))}
        </optgroup>
      ))}
      <option value="custom">Other dates or symbols…</option>
      <option value="data">Import or generate a market…</option>
    </select>
  );
}
