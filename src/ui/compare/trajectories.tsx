import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type JSX, type ReactNode, useMemo, useState } from 'react';
import { type Moment, momentsOf } from '../../compare/divergence';
import type { SavedRun } from '../../storage/runs';
import { counted } from '../../text';
import { barTimeText } from '../shared/format';
import { IconButton } from '../shared/icon-button';
import { BranchesPanel } from './branches-panel';
import { PromptsPanel } from './prompts-panel';
import { StepColumn, WorkbenchLink } from './step-column';
import { Swatch } from './swatch';

interface TrajectoriesProps {
  /** Undefined while they load. The choosers stay, so that they keep the keyboard's focus. */
  pair?: [SavedRun, SavedRun];
  trouble: ReactNode;
  chooser(side: number): ReactNode;
}

function summaryOf(moments: Moment[]): string {
  const shared = moments.filter(({ steps }) => !steps.includes(undefined)).length;
  const differing = moments.filter(({ differs }) => differs).length;
  if (shared === 0) return 'They have no step in common.';
  return differing === 0
    ? `The same orders in all ${counted(shared, 'shared step')}.`
    : `Orders differ in ${differing} of ${counted(shared, 'shared step')}.`;
}

/** Two runs on one step control. It opens at the first order that differs. */
export function Trajectories({ pair, trouble, chooser }: TrajectoriesProps): JSX.Element {
  const [a, b] = pair ?? [];
  const moments = useMemo(() => (a && b ? momentsOf(a.log, b.log) : []), [a, b]);
  const key = [a?.run.id, b?.run.id].join();
  const [chosen, setChosen] = useState<{ key: string; place: number }>();
  const first = moments.findIndex(({ differs }) => differs);
  const place = chosen?.key === key ? chosen.place : Math.max(0, first);
  const moment = moments.at(place);
  const go = (to: number): void => setChosen({ key, place: to });
  const next = moments.findIndex(({ differs }, at) => differs && at > place);
  const previous = moments.findLastIndex(({ differs }, at) => differs && at < place);
  const when = a && moment && barTimeText(moment.time, a.run.calendar.barMs, a.run.setup.venue);
  const jump = (name: string, to: number): JSX.Element => (
    <button type="button" className="button" disabled={to < 0} onClick={() => go(to)}>
      {name}
    </button>
  );
  return (
    <>
      {trouble}
      <div className="compare-row branches">
        {a && b && (
          <BranchesPanel
            a={a}
            b={b}
            moments={moments}
            time={moment?.time}
            onTime={(time) => go(moments.findIndex((one) => one.time === time))}
            aside={summaryOf(moments)}
          />
        )}
        {a && b && <PromptsPanel a={a.run.setup} b={b.run.setup} />}
      </div>
      <section className="panel compare-bar" aria-label="Step control">
        <IconButton label="Previous step" disabled={place === 0} onClick={() => go(place - 1)}>
          <ChevronLeft size={16} />
        </IconButton>
        <input
          type="range"
          aria-label="Step of both runs"
          aria-valuetext={when}
          max={Math.max(0, moments.length - 1)}
          value={place}
          onChange={({ target }) => go(target.valueAsNumber)}
        />
        <IconButton label="Next step" disabled={place >= moments.length - 1} onClick={() => go(place + 1)}>
          <ChevronRight size={16} />
        </IconButton>
        <b className="step-time" role="status">
          {when}
        </b>
        {jump('First order that differs', first)}
        {jump('Previous difference', previous)}
        {jump('Next difference', next)}
      </section>
      <div className="compare-row columns">
        {[a, b].map((saved, side) => {
          const name = 'AB'[side];
          const step = moment?.steps[side];
          const other = pair?.[1 - side];
          const otherStep = moment?.steps[1 - side];
          return (
            <section key={name} className="panel" aria-label={`Trajectory ${name}`}>
              <div className="panel-head">
                <Swatch place={side} dashed={side === 1} />
                <h2>{name}</h2>
                {chooser(side)}
                {saved && <WorkbenchLink saved={saved} step={step} />}
              </div>
              {saved && (
                <StepColumn
                  saved={saved}
                  step={step}
                  rival={other && otherStep !== undefined ? { log: other.log, step: otherStep } : undefined}
                />
              )}
            </section>
          );
        })}
      </div>
    </>
  );
}
