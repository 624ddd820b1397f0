import type { JSX } from 'react';
import { BENCHMARKS } from '../../benchmarks/catalogue';
import { meanOf, windowOf } from '../../compare/averages';
import type { Entrant } from '../../compare/entrants';
import { groupBy, groupsOf } from '../../compare/groups';
import { MEANINGS, scoresFor } from '../../process/meanings';
import type { ScoreId } from '../../process/scores';
import { BENCHMARK_IDS } from '../../run/spec';
import { quantityText } from '../../text';
import { CsvButton } from '../shared/export-buttons';
import { returnText } from '../shared/format';
import { benchmarkOf, meanScore, nameAmong, type PanelProps, ScoreButton, scoresAmong } from './panel';
import { canBeJudged } from './process-judge';
import { RubricChoices } from './rubric-choice';
import { panelsOf, scaleText, totalOf } from './wording';

const TITLE = 'Process scores';

/** Plain words that fit a column, where a score's name does not. */
const HEADINGS: Partial<Record<ScoreId, string>> = {
  HFR: 'Real tools',
  RQ: 'Routing',
  TR: 'Relevance',
  IE: 'Efficiency',
  IC: 'Coverage',
  EF: 'Faithful',
  MCQ: 'Content',
  MUQ: 'Use',
  HPR: 'Hard rules',
  SRS: 'Soft rules',
  RC: 'Coverage',
  CH: 'Conflicts',
  RD: 'Diversity',
  EI: 'Evidence',
  TCS: 'Tool use',
  MS: 'Memory',
  RSS: 'Rules kept',
  RAS: 'Rules audited',
  OCS: 'Teamwork',
};

const HEADLINES: ScoreId[] = ['TCS', 'MS', 'RSS', 'RAS', 'OCS'];
const classOf = (id: ScoreId): string | undefined => (HEADLINES.includes(id) ? 'headline-score' : undefined);

function JudgesNote({ process }: Pick<PanelProps, 'process'>): JSX.Element {
  const readings = [...process.readings.values()];
  const markings = readings.flatMap((reading) => reading.markings);
  const unusable = markings.flatMap(({ cases }) => cases).filter(({ marks }) => !marks).length;
  return (
    <p className="muted small">
      Higher is better, counts aside. Each score opens its steps.{' '}
      {panelsOf(readings, Object.values(process.markings).flat()).map(({ text, uneven }) => (
        <span key={text}>
          {text} {uneven && <span className="warn">Not every run had the same judges for it. </span>}
        </span>
      ))}
      {unusable > 0 && <span className="warn">Unusable answers left out: {unusable}.</span>}
    </p>
  );
}

function FailedRounds({ process, cards }: Pick<PanelProps, 'process'> & Pick<Entrant, 'cards'>): JSX.Element {
  const readings = cards.flatMap(({ run }) => process.readings.get(run.id) ?? []);
  const failed = totalOf(readings, ({ failedRounds }) => failedRounds);
  return (
    <span className={failed > 0 ? 'warn' : 'muted'}>
      {quantityText(failed)} of {quantityText(totalOf(readings, ({ rounds }) => rounds))}
    </span>
  );
}

export function ScoreTable(props: PanelProps): JSX.Element {
  const { entrants, process, onOpen } = props;
  const byBenchmark = groupBy(entrants, benchmarkOf);
  const cards = entrants.flatMap((entrant) => entrant.cards);
  const judgeable = cards.map(({ run }) => run).filter(canBeJudged);
  const windows = groupsOf(entrants, (entrant) => [...new Set(entrant.cards.map(windowOf))].sort().join());
  const rows = () => [
    ['Entrant', 'Score', 'Name', 'Mean'],
    ...entrants.flatMap(({ label, runs, cards: own }) =>
      scoresFor(runs[0].setup).map((id) => [label, id, MEANINGS[id].name, meanScore(process, own, id)]),
    ),
  ];
  return (
    <section className="panel" aria-label={TITLE}>
      <div className="panel-head">
        <h2>{TITLE}</h2>
        {windows.length > 1 && (
          <span className="warn small clip">The rows do not all cover the same windows.</span>
        )}
        <span className="row push">
          {judgeable.length > 0 && (
            <button type="button" className="link-button" onClick={() => onOpen({ runs: judgeable })}>
              Judge these runs
            </button>
          )}
          <CsvButton title={TITLE} rows={rows} />
        </span>
      </div>
      <div className="panel-body">
        <table className="table process-table">
          {BENCHMARK_IDS.flatMap((benchmark) => {
            const own = byBenchmark.get(benchmark);
            if (!own) return [];
            const ids = scoresAmong(own);
            return (
              <tbody key={benchmark}>
                <tr className="muted small">
                  <th scope="col">{BENCHMARKS[benchmark].name}</th>
                  <th scope="col">Return</th>
                  <th scope="col" title="Rounds that the agent did not finish. Some scores leave them out.">
                    Failed <span className="score-scale">rounds</span>
                  </th>
                  {ids.map((id) => (
                    <th
                      key={id}
                      scope="col"
                      className={classOf(id)}
                      title={`${MEANINGS[id].name}. ${MEANINGS[id].about}`}
                    >
                      {HEADINGS[id] ?? MEANINGS[id].name} <span className="score-scale">{scaleText(id)}</span>
                    </th>
                  ))}
                </tr>
                {own.map((entrant) => (
                  <tr key={entrant.key}>
                    <th scope="row" title={entrant.label}>
                      {nameAmong(entrant, own)}
                    </th>
                    <td>{returnText(meanOf(entrant.cards, 'totalReturn'))}</td>
                    <td>
                      <FailedRounds process={process} cards={entrant.cards} />
                    </td>
                    {ids.map((id) => (
                      <td key={id} className={classOf(id)}>
                        <ScoreButton {...props} cards={entrant.cards} id={id} owner={entrant.label} />
                      </td>
                    ))}
                  </tr>
                ))}
              </tbody>
            );
          })}
        </table>
      </div>
      <div className="compare-note stack">
        <RubricChoices process={process} />
        <JudgesNote process={process} />
      </div>
    </section>
  );
}
