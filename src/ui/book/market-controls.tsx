import { type JSX, useMemo } from 'react';
import { COST_PRESETS } from '../../exchange/cost-presets';
import { VENUES } from '../../exchange/venue';
import { benchSeries } from '../../lab/bench-moment';
import { type BenchSetup, benchSetupSchema } from '../../lab/bench-setup';
import type { Dataset } from '../../market/dataset';
import { DAY_MS, isoDate } from '../../market/time';
import { Field } from '../shared/fields';
import { barTimeText } from '../shared/format';
import { useDatasets } from '../shared/queries';
import { Slider } from '../shared/slider';

export interface ControlProps {
  setup: BenchSetup;
  change(part: Partial<BenchSetup>): void;
}
type Loaded = ControlProps & { dataset: Dataset };

interface ChoiceProps {
  label: string;
  value: string;
  options: [value: string, name: string][];
  onChange(value: string): void;
}

function Choice({ label, value, options, onChange }: ChoiceProps): JSX.Element {
  return (
    <Field label={label}>
      {(id) => (
        <select id={id} value={value} onChange={({ target }) => onChange(target.value)}>
          {!options.some(([one]) => one === value) && <option>{value}</option>}
          {options.map(([one, name]) => (
            <option key={one} value={one}>
              {name}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

/** Half of what the presets let an order take of one bar. */
const FITTING_SHARE = 0.05;

export function DatasetChoice({ setup, change }: ControlProps): JSX.Element {
  const datasets = useDatasets().data ?? [];
  const choose = (dataset: string): void => {
    const barsPerDay = datasets.find(({ id }) => id === dataset)?.calendar.barsPerDay ?? 1;
    const size = Math.min(setup.size, Number((FITTING_SHARE / barsPerDay).toPrecision(1)));
    change({ dataset, size, symbol: null, at: null, costs: null });
  };
  const options = datasets.map(({ id, name, origin }): [string, string] => [
    id,
    origin === 'real' ? name : `${name} (${origin})`,
  ]);
  return <Choice label="Market" value={setup.dataset} options={options} onChange={choose} />;
}

export function SymbolChoice({ setup, dataset, change }: Loaded): JSX.Element {
  const choose = (symbol: string): void => {
    const { time } = benchSeries(dataset, { symbol });
    const at = Date.parse(setup.at ?? '');
    change({ symbol, at: at >= time[0] && at <= time[time.length - 1] ? setup.at : null });
  };
  const options = dataset.symbols.map((symbol): [string, string] => [symbol, symbol]);
  return (
    <Choice label="Symbol" value={setup.symbol ?? dataset.symbols[0]} options={options} onChange={choose} />
  );
}

export function CostsChoice({ setup, dataset, change }: Loaded): JSX.Element {
  const { unit, currency, defaultCosts } = VENUES[dataset.venue];
  const options = Object.entries(COST_PRESETS)
    .filter(([, { venues }]) =>
      venues.some((id) => VENUES[id].unit === unit && VENUES[id].currency === currency),
    )
    .map(([id, { name }]): [string, string] => [id, name]);
  const costs = setup.costs ?? defaultCosts;
  const value = typeof costs === 'string' ? costs : 'Its own';
  return <Choice label="Costs" value={value} options={options} onChange={(id) => change({ costs: id })} />;
}

/** `time` is undefined while the set-up names a moment outside the data. */
export function MomentControl({ setup, dataset, change, time }: Loaded & { time?: number }): JSX.Element {
  const { barMs } = dataset.calendar;
  const times = (dataset.series.find(({ symbol }) => symbol === setup.symbol) ?? dataset.series[0]).time;
  const stops = useMemo(() => Array.from(times), [times]);
  const typed = (at: string): void => {
    if (benchSetupSchema.shape.at.safeParse(at).success) change({ at });
  };
  return (
    <Slider
      label="Moment"
      text={time === undefined ? 'no bar' : barTimeText(time, barMs, dataset.venue)}
      stops={stops}
      value={time ?? Date.parse(setup.at ?? dataset.first)}
      onChange={(at) => change({ at: barMs < DAY_MS ? new Date(at).toISOString() : isoDate(at) })}
    >
      <input
        type="date"
        className="moment-date backstage"
        aria-label="Date"
        min={isoDate(times[0])}
        max={isoDate(times[times.length - 1])}
        value={setup.at?.slice(0, 10) ?? isoDate(time ?? times[0])}
        onChange={({ target }) => typed(target.value)}
      />
    </Slider>
  );
}
