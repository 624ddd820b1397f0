import type { JSX } from 'react';
import type { Preview, Summary } from '../../../importers/import-job';
import type { ImportOptions } from '../../../importers/options';
import type { VenueId } from '../../../market/hours';
import { counted, quantityText } from '../../../text';
import { Callout } from '../../shared/callout';
import { Field } from '../../shared/fields';
import { barTimeText } from '../../shared/format';

const QUESTIONS = {
  dateOrder: {
    label: 'Order of dates',
    answers: {
      'day-first': 'Day first: 01/02 is 1 February',
      'month-first': 'Month first: 01/02 is 2 January',
      'year-first': 'Year first: 24-01-15 is 15 January 2024',
    },
  },
  decimalMark: {
    label: 'Decimal mark',
    answers: { '.': 'Point: 1,234 is over a thousand', ',': 'Comma: 1.234 is over a thousand' },
  },
};

export function summaryText(summary: Summary, venue: VenueId): string {
  const { symbols, bars, first, last, splits, dividends, newsItems, calendar } = summary;
  const [from, to] = [first, last].map((time) => barTimeText(time, calendar.barMs, venue));
  const parts = [
    counted(symbols.length, 'symbol'),
    counted(bars, 'bar'),
    `${from} to ${to}`,
    splits > 0 && counted(splits, 'split'),
    dividends > 0 && counted(dividends, 'dividend'),
    newsItems > 0 && counted(newsItems, 'news item'),
  ];
  return parts.filter(Boolean).join(' · ');
}

export function Lines({ lines }: { lines: string[] }): JSX.Element {
  return (
    <ul className="import-list">
      {[...new Set(lines)].map((line) => (
        <li key={line}>{line}</li>
      ))}
    </ul>
  );
}

interface FindingsProps {
  preview: Preview;
  options: ImportOptions;
  onChange(change: ImportOptions): void;
}

/** What stands between the files and an import. A question stays in view once answered, so that it can be changed. */
export function Findings({ preview, options, onChange }: FindingsProps): JSX.Element {
  const { question, error, faults, faultCount, summary } = preview;
  return (
    <>
      {error && <Callout tone="down">{error}</Callout>}
      {(['dateOrder', 'decimalMark'] as const).map(
        (about) =>
          (question?.about === about || options[about]) && (
            <Callout key={about} tone={options[about] ? 'muted' : 'warn'}>
              {question?.about === about && <p>{question.doubt}</p>}
              <div className="field-grid import-choices">
                <Field label={QUESTIONS[about].label}>
                  {(id) => (
                    <select
                      id={id}
                      value={options[about] ?? ''}
                      onChange={({ target }) => onChange({ [about]: target.value })}
                    >
                      <option value="" disabled>
                        Choose…
                      </option>
                      {Object.entries(QUESTIONS[about].answers).map(([answer, text]) => (
                        <option key={answer} value={answer}>
                          {text}
                        </option>
                      ))}
                    </select>
                  )}
                </Field>
              </div>
            </Callout>
          ),
      )}
      {faultCount > 0 && (
        <Callout tone={options.skipBadRows && summary ? 'warn' : 'down'}>
          <h3>{counted(faultCount, 'row')} cannot be imported</h3>
          <Lines lines={faults} />
          {faultCount > faults.length && (
            <p className="muted">And {quantityText(faultCount - faults.length)} more.</p>
          )}
          {summary && (
            <label className="row">
              <input
                type="checkbox"
                checked={options.skipBadRows}
                onChange={({ target }) => onChange({ skipBadRows: target.checked })}
              />
              Import without {faultCount === 1 ? 'this row' : 'these rows'}
            </label>
          )}
        </Callout>
      )}
    </>
  );
}
