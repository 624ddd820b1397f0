import type { JSX } from 'react';
import { VENUES } from '../../../exchange/venue';
import type { Summary } from '../../../importers/import-job';
import { type ImportOptions, intervalMs } from '../../../importers/options';
import { VENUE_IDS, type VenueId } from '../../../market/hours';
import { DAY_MS } from '../../../market/time';
import { intervalText } from '../../../text';
import { Field, NumberField } from '../../shared/fields';
import { useDatasets } from '../../shared/queries';

const INTERVALS = ['1m', '5m', '15m', '30m', '1h', '2h', '4h', '1d', '1w', '1M'];
const ZONES = [
  ...new Set([
    'UTC',
    'America/New_York',
    'Asia/Shanghai',
    'Europe/London',
    ...Intl.supportedValuesOf('timeZone'),
  ]),
];

interface ChoicesProps {
  options: ImportOptions;
  summary?: Summary;
  onChange(change: ImportOptions): void;
}

function NewsTarget({ options, onChange }: ChoicesProps): JSX.Element {
  const datasets = useDatasets().data ?? [];
  const choose = (id: string): void => {
    const info = datasets.find((candidate) => candidate.id === id);
    onChange({ addTo: info?.id, venue: info?.venue ?? options.venue });
  };
  return (
    <Field label="Add the news to a copy of">
      {(id) => (
        <select id={id} value={options.addTo ?? ''} onChange={({ target }) => choose(target.value)}>
          <option value="">Choose a dataset…</option>
          {datasets.map((info) => (
            <option key={info.id} value={info.id}>
              {info.name}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

function BarChoices({ options, summary, onChange }: ChoicesProps): JSX.Element {
  const calendar = summary?.calendar;
  const detected = (chosen: unknown, value?: string | number): string =>
    chosen === undefined && value !== undefined ? `${value} (detected)` : 'Detect';
  return (
    <>
      <Field label="Interval">
        {(id) => (
          <select
            id={id}
            value={options.interval ?? ''}
            onChange={({ target }) => onChange({ interval: target.value || undefined })}
          >
            <option value="">{detected(options.interval, calendar && intervalText(calendar.barMs))}</option>
            {INTERVALS.map((interval) => (
              <option key={interval} value={interval}>
                {intervalText(intervalMs(interval))}
              </option>
            ))}
          </select>
        )}
      </Field>
      <NumberField
        label="Trading days a year"
        blank={detected(options.daysPerYear, summary?.daysPerYear)}
        min={1}
        max={366}
        value={options.daysPerYear ?? null}
        onChange={(days: number | null) => onChange({ daysPerYear: days ?? undefined })}
      />
      {(options.barsPerDay !== undefined || (calendar && calendar.barMs < DAY_MS)) && (
        <NumberField
          label="Bars a day"
          blank={detected(options.barsPerDay, calendar?.barsPerDay)}
          min={1}
          max={86_400}
          value={options.barsPerDay ?? null}
          onChange={(bars: number | null) => onChange({ barsPerDay: bars ?? undefined })}
        />
      )}
      {calendar && calendar.barMs > DAY_MS && (
        <Field label="A bar is dated by">
          {(id) => (
            <select
              id={id}
              value={options.stampedAt ?? ''}
              onChange={({ target }) =>
                onChange({ stampedAt: (target.value || undefined) as ImportOptions['stampedAt'] })
              }
            >
              <option value="">Detect</option>
              <option value="start">Its first day</option>
              <option value="end">Its last day</option>
            </select>
          )}
        </Field>
      )}
      <Field label="Listed splits">
        {(id) => (
          <select
            id={id}
            value={options.splits ?? 'detect'}
            onChange={({ target }) => onChange({ splits: target.value as ImportOptions['splits'] })}
          >
            <option value="detect">Apply those that prices show</option>
            <option value="apply">Apply all</option>
            <option value="ignore">Ignore: prices are adjusted</option>
          </select>
        )}
      </Field>
    </>
  );
}

/** What holds for the whole dataset. A blank choice is left to the data. */
export function Choices({
  options,
  summary,
  newsAlone,
  onChange,
}: ChoicesProps & { newsAlone: boolean }): JSX.Element {
  return (
    <div className="field-grid import-choices">
      <Field label="Name">
        {(id) => (
          <input
            id={id}
            maxLength={100}
            placeholder={summary?.name}
            onChange={({ target }) => onChange({ name: target.value.trim() || undefined })}
          />
        )}
      </Field>
      {newsAlone && <NewsTarget options={options} onChange={onChange} />}
      {!newsAlone && (
        <Field label="Venue">
          {(id) => (
            <select
              id={id}
              value={options.venue}
              onChange={({ target }) => onChange({ venue: target.value as VenueId })}
            >
              {VENUE_IDS.map((venue) => (
                <option key={venue} value={venue}>
                  {VENUES[venue].name}
                </option>
              ))}
            </select>
          )}
        </Field>
      )}
      <Field label="Time zone, where the files state none">
        {(id) => (
          <select
            id={id}
            value={options.timeZone}
            onChange={({ target }) => onChange({ timeZone: target.value })}
          >
            {ZONES.map((zone) => (
              <option key={zone} value={zone}>
                {zone.replaceAll('_', ' ')}
              </option>
            ))}
          </select>
        )}
      </Field>
      {!newsAlone && <BarChoices options={options} summary={summary} onChange={onChange} />}
    </div>
  );
}
