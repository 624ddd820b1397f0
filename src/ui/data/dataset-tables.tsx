import { type JSX, type ReactNode, useState } from 'react';
import { amountText, VENUES } from '../../exchange/venue';
import type { DatasetInfo } from '../../market/dataset';
import { DAY_MS, isoDate } from '../../market/time';
import type { ChartRequest } from '../../survey/chart-bars';
import type { Coverage, Survey } from '../../survey/coverage';
import { decimal, quantityText } from '../../text';
import { CsvButton } from '../shared/export-buttons';
import { barTimeText, NO_FIGURE } from '../shared/format';
import type { Cell } from '../shared/save';
import { putOnWorkbench } from './dataset-head';
import { Empty, LinkButton, Listing, Pager } from './listing';

interface TableProps {
  survey: Survey;
  onShow(change: Partial<ChartRequest>): void;
}

const CONTEXT_BARS = 30;
const ACTIONS_PER_PAGE = 50;

const when = ({ calendar, venue }: DatasetInfo, time: number): string =>
  barTimeText(time, calendar.barMs, venue);

/** In a form that a spreadsheet can sort. */
const stamp = ({ calendar }: DatasetInfo, time: number): string =>
  calendar.barMs < DAY_MS ? new Date(time).toISOString() : isoDate(time);

function TableHead({
  title,
  rows,
  children,
}: {
  title: string;
  rows(): Cell[][];
  children?: ReactNode;
}): JSX.Element {
  return (
    <div className="row muted small">
      {children}
      <span className="push" />
      <CsvButton title={title} rows={rows} />
    </div>
  );
}

/** The dates from some bars before `from` to some after `to`. */
function around({ calendar, first, last }: DatasetInfo, from: number, to = from): Partial<ChartRequest> {
  const margin = CONTEXT_BARS * calendar.barMs;
  return {
    start: isoDate(Math.max(from - margin, Date.parse(first))),
    end: isoDate(Math.min(to + margin, Date.parse(last))),
  };
}

function Strip({ strip, symbol }: Coverage): JSX.Element {
  const cells = (test: (share: number) => boolean): string =>
    strip.map((share, cell) => (test(share) ? `M${cell} 0h1v1h-1z` : '')).join('');
  return (
    <svg
      className="data-strip"
      viewBox={`0 0 ${strip.length} 1`}
      preserveAspectRatio="none"
      role="img"
      aria-label={`When ${symbol} has bars`}
    >
      <title>When a symbol has bars: blue for all, amber for some</title>
      <path fill="var(--accent)" d={cells((share) => share === 1)} />
      <path fill="var(--warn)" d={cells((share) => share > 0 && share < 1)} />
    </svg>
  );
}

export function CoverageTable({ survey: { info, coverage }, onShow }: TableProps): JSX.Element {
  const rows = (): Cell[][] => [
    ['Symbol', 'First', 'Last', 'Bars', 'Missing'],
    ...coverage.map(({ symbol, span, bars, missing }) => [
      symbol,
      span && stamp(info, span.first),
      span && stamp(info, span.last),
      bars,
      missing,
    ]),
  ];
  return (
    <>
      <TableHead title={`Coverage of ${info.name}`} rows={rows} />
      <Listing
        className="data-coverage"
        columns={['Symbol', '(Coverage)', 'First', 'Last', 'Bars', 'Missing']}
      >
        {coverage.map((row) => (
          <tr key={row.symbol}>
            <td>
              <LinkButton onClick={() => onShow({ symbol: row.symbol })}>{row.symbol}</LinkButton>
            </td>
            <td>
              <Strip {...row} />
            </td>
            <td>{row.span ? when(info, row.span.first) : NO_FIGURE}</td>
            <td>{row.span ? when(info, row.span.last) : NO_FIGURE}</td>
            <td>{quantityText(row.bars)}</td>
            <td className={row.missing > 0 ? 'warn' : 'muted'}>{quantityText(row.missing)}</td>
          </tr>
        ))}
      </Listing>
    </>
  );
}

export function GapsTable({ survey: { info, gaps, gapCount }, onShow }: TableProps): JSX.Element {
  if (gapCount === 0) return <Empty>No bar is missing while the market is open.</Empty>;
  const rows = (): Cell[][] => [
    ['Missing from', 'Last bar before', 'First bar after', 'Bars'],
    ...gaps.map(({ symbol, after, before, bars }) => [
      symbol ?? 'Every symbol',
      stamp(info, after),
      stamp(info, before),
      bars,
    ]),
  ];
  return (
    <div className="stack">
      <TableHead title={`Gaps in ${info.name}`} rows={rows}>
        {gapCount > gaps.length ? `The ${gaps.length} longest.` : 'Longest first.'}{' '}
        {VENUES[info.venue].sessions &&
          'Nights and weekends are left out; a holiday shows as a gap in every symbol.'}
      </TableHead>
      <Listing columns={['Missing from', 'Last bar before', 'First bar after', 'Bars', '(Chart)']}>
        {gaps.map(({ symbol, after, before, bars }) => (
          <tr key={`${symbol} ${after}`}>
            <td>{symbol ?? 'Every symbol'}</td>
            <td>{when(info, after)}</td>
            <td>{when(info, before)}</td>
            <td>{quantityText(bars)}</td>
            <td>
              <LinkButton
                onClick={() => onShow({ ...around(info, after, before), ...(symbol && { symbol }) })}
              >
                Show
              </LinkButton>
            </td>
          </tr>
        ))}
      </Listing>
    </div>
  );
}

const splitText = (split: number): string =>
  split > 1 ? `${decimal(split, 0, 4)} for 1` : `1 for ${decimal(1 / split, 0, 4)}`;

export function ActionsTable({ survey: { info, actions }, onShow }: TableProps): JSX.Element {
  const [page, setPage] = useState(0);
  if (actions.length === 0) return <Empty>It records no splits or dividends.</Empty>;
  const rows = (): Cell[][] => [
    ['Symbol', 'Takes effect', 'New shares for each old', 'Dividend a share'],
    ...actions.map(({ symbol, time, split, dividend }) => [symbol, stamp(info, time), split, dividend]),
  ];
  return (
    <>
      <TableHead title={`Splits and dividends of ${info.name}`} rows={rows}>
        <Pager page={page} size={ACTIONS_PER_PAGE} count={actions.length} onTurn={setPage} />
      </TableHead>
      <Listing columns={['Symbol', 'Takes effect', 'Split', 'Dividend a share', '(Chart)']}>
        {actions
          .slice(page * ACTIONS_PER_PAGE, (page + 1) * ACTIONS_PER_PAGE)
          .map(({ symbol, time, split, dividend }) => (
            <tr key={`${symbol} ${time}`}>
              <td>{symbol}</td>
              <td>{when(info, time)}</td>
              <td>{split === 1 ? NO_FIGURE : splitText(split)}</td>
              <td>{dividend > 0 ? amountText(VENUES[info.venue], dividend, 2, 4) : NO_FIGURE}</td>
              <td>
                <LinkButton onClick={() => onShow({ ...around(info, time), symbol })}>Show</LinkButton>
              </td>
            </tr>
          ))}
      </Listing>
    </>
  );
}

export function WindowsTable({ survey: { info }, onShow }: TableProps): JSX.Element {
  if (info.windows.length === 0)
    return <Empty>It has no named windows. A run can take any of its dates.</Empty>;
  const rows = (): Cell[][] => [
    ['Window', 'First day', 'Last day'],
    ...info.windows.map(({ name, start, end }) => [name, start, end]),
  ];
  return (
    <>
      <TableHead title={`Windows of ${info.name}`} rows={rows} />
      <Listing columns={['Window', 'First day', 'Last day', '(Chart)', '(Workbench)']}>
        {info.windows.map(({ id, name, start, end }) => (
          <tr key={id}>
            <td>{name}</td>
            <td>{start}</td>
            <td>{end}</td>
            <td>
              <LinkButton onClick={() => onShow({ start, end })}>Show</LinkButton>
            </td>
            <td>
              <LinkButton onClick={() => putOnWorkbench(info, { start, end })}>Use</LinkButton>
            </td>
          </tr>
        ))}
      </Listing>
    </>
  );
}
