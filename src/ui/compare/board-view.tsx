import { type JSX, useMemo, useState } from 'react';
import { windowOf } from '../../compare/averages';
import { meanCurveOf } from '../../compare/curves';
import { isPassive } from '../../compare/entrants';
import { leaderboardOf, sharedWindows } from '../../compare/leaderboard';
import { withoutSameBaselines } from '../../compare/same-baselines';
import { windowsOf } from '../../compare/windows';
import { counted } from '../../text';
import { CsvButton } from '../shared/export-buttons';
import { BoardNotes } from './board-notes';
import { BoardTable, csvRows } from './board-table';
import { ReturnsPanel } from './lines';
import type { League } from './queries';
import { RankPanel } from './rank-panel';
import { useLuckColumn } from './use-luck-column';
import { useWindowNames } from './wording';

/** As many as there are colours. */
const MOST_LINES = 8;

const BASELINES_SHOWN = {
  'All baselines': () => true,
  'Buy and hold only': isPassive,
  'No baselines': () => false,
};

/** Each keeps its colour for as long as it is drawn. */
type Slots = (string | undefined)[];

function toggled(slots: Slots, key: string): Slots {
  if (slots.includes(key)) return slots.map((slot) => (slot === key ? undefined : slot));
  return slots.includes(undefined) ? slots.with(slots.indexOf(undefined), key) : slots;
}

export function BoardView({ league: { entrants, baselines } }: { league: League }): JSX.Element {
  const [scope, setScope] = useState('');
  const [charted, setCharted] = useState('');
  const [wanted, setShown] = useState<keyof typeof BASELINES_SHOWN>();
  // Each set of terms brings its own baselines, which would bury the entrants.
  const shown =
    wanted ?? ((baselines?.filter(isPassive).length ?? 0) > 1 ? 'Buy and hold only' : 'All baselines');
  const [withLuck, setWithLuck] = useState(false);
  const [ownSlots, setSlots] = useState<Slots>();

  const { all, shared, windows, standings } = useMemo(() => {
    const all = windowsOf(entrants.flatMap(({ cards }) => cards.map(({ run }) => run)));
    const shared = sharedWindows(entrants);
    const one = all.find(({ key }) => key === scope);
    const windows = one ? [one] : shared;
    const others = withoutSameBaselines((baselines ?? []).filter(BASELINES_SHOWN[shown]));
    const rows = leaderboardOf([...entrants, ...others], windows);
    // A baseline on other windows' terms has no business here.
    return {
      all,
      shared,
      windows,
      standings: rows.filter(({ entrant, figures }) => figures || !entrant.baseline),
    };
  }, [entrants, baselines, scope, shown]);
  const nameOf = useWindowNames(all);
  const chart = windows.find(({ key }) => key === charted) ?? windows.at(0);
  const luck = useLuckColumn(standings, withLuck ? chart?.key : undefined);

  const { slots, equity, drawdown } = useMemo(() => {
    const ranked = standings.filter(({ figures }) => figures).map(({ entrant }) => entrant);
    const own = ranked.filter(({ baseline }) => !baseline);
    const passive = ranked.find(isPassive);
    const slots = Array.from({ length: MOST_LINES }, (_, place) => {
      if (ownSlots) return ranked.find(({ key }) => key === ownSlots[place])?.key;
      return ((place === MOST_LINES - 1 && passive) || own.at(place))?.key;
    });
    const curves = ranked.flatMap(({ key, label, baseline, cards }) => {
      if (!slots.includes(key)) return [];
      const there = cards.filter((card) => windowOf(card) === chart?.key);
      return {
        name: label,
        place: slots.indexOf(key),
        dashed: baseline,
        several: there.length > 1,
        ...meanCurveOf(there),
      };
    });
    return {
      slots,
      equity: curves.map((curve) => ({
        ...curve,
        values: curve.returns,
        band: curve.several ? curve : undefined,
      })),
      drawdown: curves.map((curve) => ({ ...curve, values: curve.drawdowns })),
    };
  }, [standings, ownSlots, chart]);

  const options = (some: typeof all): JSX.Element[] =>
    some.map((window) => (
      <option key={window.key} value={window.key}>
        {nameOf(window)}
      </option>
    ));
  return (
    <>
      <section className="panel board" aria-label="Leaderboard">
        <div className="panel-head">
          <h2>Leaderboard</h2>
          {chart && (
            <select
              className="compact"
              aria-label="Windows ranked"
              value={shared.length > 1 ? scope : chart.key}
              onChange={({ target }) => setScope(target.value)}
            >
              {shared.length > 1 && (
                <option value="">Mean of {counted(shared.length, 'shared window')}</option>
              )}
              {options(all)}
            </select>
          )}
          <select
            className="compact"
            aria-label="Baselines"
            value={shown}
            onChange={({ target }) => setShown(target.value as typeof shown)}
          >
            {Object.keys(BASELINES_SHOWN).map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
          <label
            className="row muted small"
            title="Places the runs of the charts' window among random traders. It takes seconds a run."
          >
            <input
              type="checkbox"
              checked={withLuck}
              onChange={({ target }) => setWithLuck(target.checked)}
            />
            Luck percentile{windows.length > 1 && " in the charts' window"}
          </label>
          {!baselines && <span className="muted small">Playing the baselines…</span>}
          <span className="row push">
            {windows.length > 1 && (
              <label className="row muted small">
                Charts show
                <select
                  className="compact"
                  value={chart?.key}
                  onChange={({ target }) => setCharted(target.value)}
                >
                  {options(windows)}
                </select>
              </label>
            )}
            <CsvButton title="Leaderboard" rows={() => csvRows(standings, windows.map(nameOf).join('; '))} />
          </span>
        </div>
        <div className="panel-body">
          <BoardTable
            standings={standings}
            windows={windows}
            slots={slots}
            luck={luck}
            onToggle={(key) => setSlots(toggled(slots, key))}
          />
        </div>
        <BoardNotes standings={standings} leftOut={scope ? 0 : all.length - windows.length} />
      </section>
      {chart && (
        <div className="compare-row charts">
          <ReturnsPanel
            title="Equity"
            aside={equity.some(({ band }) => band) ? 'mean, and the range of the runs' : undefined}
            column="Return"
            lines={equity}
          />
          <ReturnsPanel title="Drawdown" column="Drawdown" lines={drawdown} />
          <RankPanel title="Rank by return" scores={equity} />
        </div>
      )}
    </>
  );
}
