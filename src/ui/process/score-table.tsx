import type { JSX } from 'react';
import { BENCHMARKS } from '../../benchmarks/catalogue';
import { meanOf, windowOf } from '../../compare/averages';
import type { Entrant } from '../../compare/entrants';
import { groupBy, groupsOf } from '../../compare/groups';
import { rubricLabel } from '../../judge/rubrics';
import { MEANINGS, scoresFor } from '../../process/meanings';
import { BENCHMARK_IDS } from '../../run/spec';
import { quantityText } from '../../text';
import { CsvButton } from '../shared/export-buttons';
import { returnText } from '../shared/format';
import { benchmarkOf, meanScore, nameAmong, type PanelProps, ScoreButton, scoresAmong } from './panel';
import { canBeJudged } from './process-judge';
import { RubricChoices } from './rubric-choice';
import { shortName, totalOf } from './wording';

const TITLE = 'Process scores';

function JudgesNote({ process }: Pick<PanelProps, 'process'>): JSX.Element {
  const readings = [...process.readings.values()];
  const markings = readings.flatMap((reading) => reading.markings);
  const listed = (names: string[]): string => [...new Set(names)].sort().join(', ');
  const panels = readings.flatMap((reading) => listed(reading.markings.map(({ model }) => model)) || []);
  const unusable = markings.flatMap(({ cases }) => cases).filter(({ marks }) => !marks).length;
  return (
    <p className="muted small">
      Each score opens its steps.{' '}
      {markings.length > 0 &&
        `Judged by ${listed(markings.map(({ model }) => model))}, with rubrics ${listed(markings.map(({ rubric }) => rubricLabel(rubric)))}. `}
      <span className="warn">
        {new Set(panels).size > 1 && 'Not every run had the same judges. '}
        {unusable > 0 && `Unusable answers left out: ${unusable}.`}
      </span>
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
                    Failed rounds
                  </th>
                  {ids.map((id) => (
                    <th key={id} scope="col" title={`${MEANINGS[id].name}. ${MEANINGS[id].about}`}>
                      {shortName(id)}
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
                      <td key={id}>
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
