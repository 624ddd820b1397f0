import { type JSX, useMemo, useState } from 'react';
import { BENCHMARKS } from '../../benchmarks/catalogue';
import { windowOf } from '../../compare/averages';
import { groupsOf } from '../../compare/groups';
import { reversalsOf } from '../../compare/ranks';
import type { Scorecard } from '../../compare/scorecard';
import { windowsOf } from '../../compare/windows';
import { scoreOf } from '../../process/formulas';
import { MEANINGS, MECHANISMS } from '../../process/meanings';
import { dayEnds, meanAcross } from '../../process/over-time';
import type { ScoreId } from '../../process/scores';
import { counted } from '../../text';
import type { Line } from '../compare/lines';
import { RankPanel } from '../compare/rank-panel';
import { Swatch } from '../compare/swatch';
import { useWindowNames } from '../compare/wording';
import { benchmarkOf, Lacking, nameAmong, type PanelProps, ScoreButton, scoresAmong } from './panel';

const TITLE = 'Ranks over time';

function reversalText(lines: Line[]): string {
  const { reversals, comparisons } = reversalsOf(lines.map(({ values }) => values));
  return `${counted(reversals, 'reversal')} in ${counted(comparisons, 'comparison')}`;
}

/** Each set of rivals: the entrants of one configuration that share a window. */
function contestsOf(entrants: PanelProps['entrants']) {
  return groupsOf(entrants, benchmarkOf).flatMap((own) =>
    windowsOf(own.flatMap(({ runs }) => runs)).flatMap((window) => {
      const rivals = own
        .map((entrant) => ({
          name: nameAmong(entrant, own),
          cards: entrant.cards.filter((card) => windowOf(card) === window.key),
        }))
        .filter(({ cards }) => cards.length > 0);
      const { setup } = own[0].runs[0];
      return rivals.length > 1
        ? { key: setup.benchmark + window.key, setup, window, rivals, ids: scoresAmong(own) }
        : [];
    }),
  );
}

export function RanksRow(props: PanelProps): JSX.Element {
  const { entrants, process } = props;
  const contests = useMemo(() => contestsOf(entrants), [entrants]);
  const nameOf = useWindowNames(contests.map(({ window }) => window));
  const [key, setKey] = useState('');
  const [wanted, setWanted] = useState<ScoreId>();
  const contest =
    contests.find((one) => one.key === key) ??
    contests.find(({ setup }) => MECHANISMS[setup.benchmark]) ??
    contests.at(0);
  // MS needs the whole run, so it has no course over time.
  const ids = contest ? contest.ids.filter((one) => one !== 'MS' && !MEANINGS[one].count) : [];
  const id =
    ids.find((one) => one === wanted) ?? (contest && MECHANISMS[contest.setup.benchmark]?.ranked) ?? 'VCR';
  const [returns, capability] = useMemo(() => {
    const linesOf = (read: (card: Scorecard, at: number) => number | null): Line[] =>
      contest?.rivals.map(({ name, cards }, place) => {
        const [{ times, run }] = cards;
        const ends = dayEnds(times);
        return {
          ...{ name, place, times: ends.map((at) => times[at] + run.calendar.barMs) },
          values: ends.map((at) => meanAcross(cards, (card) => read(card, at))),
        };
      }) ?? [];
    return [
      linesOf((card, at) => card.returns[at]),
      linesOf(({ run }, at) =>
        scoreOf(process.readings.get(run.id)?.evidence ?? {}, id, run.setup.warmUpSteps + at),
      ),
    ];
  }, [contest, process, id]);
  if (!contest)
    return (
      <Lacking title={TITLE}>
        It needs two models or prompts with whole runs of one configuration on the same window.
      </Lacking>
    );
  const title = `Rank by ${id}`;
  return (
    <section className="process-ranks" aria-label={TITLE}>
      <div className="panel">
        <div className="panel-head">
          <h2>{TITLE}</h2>
        </div>
        <div className="panel-body stack">
          <select
            aria-label="Configuration and window"
            value={contest.key}
            onChange={({ target }) => setKey(target.value)}
          >
            {contests.map((one) => (
              <option key={one.key} value={one.key}>
                {BENCHMARKS[one.setup.benchmark].name} · {nameOf(one.window)}
              </option>
            ))}
          </select>
          <select
            aria-label="Capability"
            value={id}
            onChange={({ target }) => setWanted(target.value as ScoreId)}
          >
            {ids.map((one) => (
              <option key={one} value={one}>
                {one}: {MEANINGS[one].name.toLowerCase()}
              </option>
            ))}
          </select>
          {contest.rivals.map(({ name, cards }, place) => (
            <p key={name} className="row">
              <Swatch place={place} />
              <span className="clip">{name}</span>
              <span className="push">
                <ScoreButton {...props} cards={cards} id={id} owner={name} />
              </span>
            </p>
          ))}
          <p className="muted small">
            A reversal is a pair that changes places from one midnight UTC to the next; ties are left out. A
            running mean settles by construction while a return wanders, so fewer reversals are partly
            arithmetic.
          </p>
        </div>
      </div>
      <RankPanel title="Rank by return" aside={reversalText(returns)} scores={returns} />
      {capability.filter(({ values }) => values.at(-1) !== null).length > 1 ? (
        <RankPanel title={title} aside={reversalText(capability)} scores={capability} />
      ) : (
        <Lacking title={title}>
          It needs {id} for two of them. {MEANINGS[id].topic ? 'Judge the runs, or choose' : 'Choose'} another
          score.
        </Lacking>
      )}
    </section>
  );
}
