import type { JSX } from 'react';
import type { FileChoices } from '../../../importers/options';
import type { FilePreview } from '../../../importers/read-files';
import { type FileKind, ROLE_NAMES, ROLES, type Role } from '../../../importers/roles';
import type { Stamp } from '../../../importers/stamps';
import { DAY_MS, MINUTE_MS } from '../../../market/time';
import { counted } from '../../../text';
import { Badge } from '../../shared/callout';
import { Field } from '../../shared/fields';
import { barTimeText, NO_FIGURE } from '../../shared/format';
import { Scroller } from '../../shared/scroller';

const KINDS: Record<FileKind, string> = { prices: 'Prices', news: 'News', actions: 'Splits and dividends' };
const ENCODINGS: Record<string, string> = { gb18030: 'GBK', 'windows-1252': 'Windows-1252' };
const SYMBOL_FIELDS = 12;

/** Files with the same header share one preview, and one correction. */
export function groupFiles(files: FilePreview[]): FilePreview[][] {
  const groups = new Map<string, FilePreview[]>();
  for (const file of files) {
    const key = JSON.stringify([file.header, file.columns, file.layout]);
    groups.set(key, [...(groups.get(key) ?? []), file]);
  }
  return [...groups.values()];
}

function stampText(stamp: Stamp | undefined): string {
  if (!stamp) return NO_FIGURE;
  const { wall, offset, form } = stamp;
  const date = barTimeText(wall, DAY_MS, 'us-stocks');
  if (form === 'date') return date;
  const hours = offset / (60 * MINUTE_MS);
  const zone = Number.isNaN(hours) ? '' : ` UTC${hours > 0 ? '+' : ''}${hours || ''}`;
  return `${date} ${new Date(wall).toISOString().slice(11, 16)}${zone}`;
}

function traitsOf({ layout, encoding, dateOrder, decimalMark, stamps }: FilePreview): string {
  const timed = stamps?.find((stamp) => stamp && stamp.form !== 'date');
  const traits = [
    layout,
    ENCODINGS[encoding] ?? encoding.toUpperCase(),
    dateOrder?.replace('-', ' '),
    decimalMark === ',' && 'decimal commas',
    timed && (Number.isNaN(timed.offset) ? 'no time zone stated' : 'states its time zone'),
  ];
  return traits.filter(Boolean).join(' · ');
}

interface FileGroupProps {
  files: FilePreview[];
  chosen: Record<string, FileChoices>;
  onChange(names: string[], change: FileChoices): void;
}

export function FileGroup({ files, chosen, onChange }: FileGroupProps): JSX.Element {
  const [first] = files;
  const { header, rows, kind } = first;
  const columns = chosen[first.name]?.columns ?? first.columns;
  const places = [...header.keys()];
  const named = files.filter(({ symbol }) => symbol !== undefined);

  const assign = (column: number, role: Role | null): void => {
    // A role moves from the column that had it, except where each symbol has its own.
    const moved = columns.map((held, at) =>
      at === column ? role : held === role && !first.sideBySide ? null : held,
    );
    onChange(
      files.map(({ name }) => name),
      { columns: moved },
    );
  };

  return (
    <section className="import-files stack" aria-label={first.name}>
      <div className="row">
        <h3 className="clip">
          {first.name}
          {files.length > 1 && ` and ${counted(files.length - 1, 'file')} like it`}
        </h3>
        <Badge tone={kind ? 'accent' : 'warn'}>{kind ? KINDS[kind] : 'Not recognised'}</Badge>
        <span className="muted small clip push">{traitsOf(first)}</span>
      </div>
      <Scroller className="import-rows">
        <table className="table ruled small">
          <thead>
            <tr>
              <td colSpan={2} />
              {places.map((column) => (
                <td key={column}>
                  <select
                    className={columns[column] ? 'compact' : 'compact muted'}
                    aria-label={`Column ${header[column] || column + 1}`}
                    value={columns[column] ?? ''}
                    onChange={({ target }) => assign(column, (target.value as Role) || null)}
                  >
                    <option value="">Ignore</option>
                    {ROLES.map((role) => (
                      <option key={role} value={role}>
                        {ROLE_NAMES[role]}
                      </option>
                    ))}
                  </select>
                </td>
              ))}
            </tr>
            <tr>
              <th>Row</th>
              <th>Read as</th>
              {places.map((column) => (
                <th key={column}>{header[column] || `Column ${column + 1}`}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ cells, line }, row) => (
              <tr key={line}>
                <td className="muted">{line}</td>
                <td className="muted">{stampText(first.stamps?.[row])}</td>
                {places.map((column) => (
                  <td key={column} className={columns[column] ? undefined : 'muted'}>
                    {cells[column]}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      {named.length > 0 && (
        <div className="field-grid">
          {named.slice(0, SYMBOL_FIELDS).map(({ name, symbol }) => (
            <Field key={name} label={files.length > 1 ? `Symbol of ${name.split('/').at(-1)}` : 'Symbol'}>
              {(id) => (
                <input
                  id={id}
                  maxLength={40}
                  placeholder={symbol || (kind === 'news' ? 'The whole market' : '')}
                  defaultValue={chosen[name]?.symbol ?? symbol}
                  onChange={({ target }) => onChange([name], { symbol: target.value.trim() || undefined })}
                />
              )}
            </Field>
          ))}
        </div>
      )}
      {named.length > SYMBOL_FIELDS && (
        <p className="muted small">The other files also take their symbols from their names.</p>
      )}
    </section>
  );
}
