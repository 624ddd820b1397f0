import { type JSX, useState } from 'react';
import { refresh } from '../../api/runs';
import { engine } from '../../api/worker';
import { MOST_RUNS } from '../../experiments/grid';
import type { Dates } from '../../experiments/windows';
import { overlaps, versionsTried } from '../../prompts/trials';
import { counted } from '../../text';
import { useWindowUse } from '../prompts/queries';
import { Badge } from '../shared/callout';
import { Field, NumberField } from '../shared/fields';
import { reportFailure } from '../shared/view';
import { updateDesign, useDesign, WINDOWS_FOR_VERDICT } from './design';
import { Part, Tick } from './parts';
import type { Start } from './use-start';
import { sameDays, type Windows, windowName } from './use-windows';

function DateFields({ dates, onChange }: { dates: Dates; onChange(dates: Dates): void }): JSX.Element {
  const field = (name: keyof Dates, label: string): JSX.Element => (
    <Field label={label}>
      {(id) => (
        <input
          id={id}
          type="date"
          max="9999-12-31"
          value={dates[name]}
          onChange={({ target }) => onChange({ ...dates, [name]: target.value })}
        />
      )}
    </Field>
  );
  return (
    <>
      {field('start', 'First day')}
      {field('end', 'Last day')}
    </>
  );
}

/** How worn a window is, and the way to keep it fresh. */
function WindowUse({ dataset, dates: { start, end } }: { dataset: string; dates: Dates }): JSX.Element {
  const { trials, heldOut } = useWindowUse();
  const window = { dataset, start, end };
  const tried = versionsTried(trials, window);
  const held = heldOut.find((days) => overlaps(days, window));
  const change = (action: Promise<void>): void => reportFailure(action.then(() => refresh()));
  return (
    <>
      {held && (
        <Badge tone="warn" title={`${held.start} to ${held.end} is kept for a last test.`}>
          {held.start <= start && end <= held.end ? 'held out' : 'partly held out'}
        </Badge>
      )}
      <span className="muted small push nowrap" title="Prompt versions that have run on any of these days.">
        {tried === 0 ? 'untried' : `${counted(tried, 'version')} tried`}
      </span>
      <button
        type="button"
        className="link-button small hold"
        aria-label={`${held ? 'Release' : 'Hold out'} ${(held ?? window).start} to ${(held ?? window).end}`}
        onClick={() => change(held ? engine.release(held) : engine.holdOut(window))}
      >
        {held ? 'Release' : 'Hold out'}
      </button>
    </>
  );
}

/** The most that can be taken with no day in two of them. */
function countApart(windows: Dates[]): number {
  let last = '';
  return windows
    .toSorted((a, b) => a.end.localeCompare(b.end))
    .filter(({ start, end }) => {
      const apart = start > last;
      if (apart) last = end;
      return apart;
    }).length;
}

export function WindowPart({ start, cutting }: { start: Start; cutting: Windows }): JSX.Element {
  const { draft, study, info } = start;
  const { dataset } = draft;
  const { windows, range, bars } = cutting;
  const { cut, count, studyBars } = useDesign();
  const [own, setOwn] = useState<Dates>({ start: draft.start, end: draft.end });
  const held = useWindowUse().heldOut.filter((window) => window.dataset === dataset);
  const choosing = !study && !cut;
  const choose = ({ start, end }: Dates, on: boolean): void => {
    const rest = windows.filter((other) => !sameDays(other, { start, end }));
    const all = on ? [...rest, { start, end }].sort((a, b) => a.start.localeCompare(b.start)) : rest;
    updateDesign({ chosen: { dataset, windows: all } });
  };
  const shown = (choosing ? [...(info?.windows ?? []), ...held, ...windows] : windows).filter(
    (dates, place, all) => all.findIndex((other) => sameDays(other, dates)) === place,
  );
  const apart = countApart(windows);
  return (
    <Part title="Windows" about={`A verdict needs ${WINDOWS_FOR_VERDICT} or more that do not overlap.`}>
      {!study && (
        <div className="tabs">
          <button type="button" aria-pressed={cut} onClick={() => updateDesign({ cut: true })}>
            Cut from a range
          </button>
          <button type="button" aria-pressed={!cut} onClick={() => updateDesign({ cut: false })}>
            Named or own dates
          </button>
        </div>
      )}
      {!study && cut && (
        <div className="design-fields">
          <NumberField
            label="Number of windows"
            whole
            min={1}
            max={MOST_RUNS}
            value={count}
            onChange={(count) => updateDesign({ count })}
          />
          <NumberField
            label="Bars in each"
            whole
            min={1}
            max={1e6}
            value={bars}
            onChange={(bars) => updateDesign({ bars })}
          />
          <DateFields dates={range} onChange={(dates) => updateDesign({ range: { ...dates, dataset } })} />
        </div>
      )}
      {study && (
        <div className="design-fields">
          <NumberField
            label="Bars, for a trial run"
            blank="all"
            whole
            min={1}
            max={1e6}
            value={studyBars}
            onChange={(studyBars: number | null) => updateDesign({ studyBars })}
          />
        </div>
      )}
      <ul className="window-list">
        {shown.map((dates) => (
          <li key={dates.start + dates.end} className="row">
            {choosing ? (
              <Tick on={windows.some((other) => sameDays(other, dates))} onChange={(on) => choose(dates, on)}>
                <span className="clip" title={`${dates.start} to ${dates.end}`}>
                  {windowName(start, dates)}
                </span>
              </Tick>
            ) : (
              <span className="clip" title={`${dates.start} to ${dates.end}`}>
                {windowName(start, dates)}
              </span>
            )}
            <WindowUse dataset={dataset} dates={dates} />
          </li>
        ))}
      </ul>
      {choosing && (
        <div className="design-fields">
          <DateFields dates={own} onChange={setOwn} />
          <button
            type="button"
            className="button"
            disabled={!own.start || own.end < own.start}
            onClick={() => choose(own, true)}
          >
            Add these days
          </button>
        </div>
      )}
      {!study && cut && held.length > 0 && (
        <p className="muted small">
          Skipped, as held out: {held.map((days) => `${days.start} to ${days.end}`).join(', ')}. They are
          listed under "Named or own dates". A verdict on them alone takes {WINDOWS_FOR_VERDICT} windows too.
        </p>
      )}
      {cutting.problem && <p className="down small">{cutting.problem}</p>}
      {apart > 0 && apart < WINDOWS_FOR_VERDICT && (
        <p className="warn small">
          With {counted(apart, 'separate window')}, you get a leaderboard but no verdict.
        </p>
      )}
    </Part>
  );
}
