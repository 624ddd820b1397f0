import type { JSX } from 'react';
import { VENUES } from '../../../exchange/venue';
import type { Summary } from '../../../importers/import-job';
import { type ImportOptions, intervalMs } from '../../../importers/options';
import { VENUE_IDS, type VenueId } from '../../../market/hours';
import { DAY_MS } from '../../../market/time';
import { intervalText } from '../../../text';
import { Field, NumberField } from '../../shared/fields';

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

/** What holds for the whole dataset. A blank choice is left to the data. */
export function Choices({ options, summary, onChange }: ChoicesProps): JSX.Element {
  const calendar = summary?.calendar;
  const detected = (chosen: unknown, value?: string | number): string =>
    chosen === undefined && value !== undefined ? `${value} (detected)` : 'Detect';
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
    </div>
  );
}
