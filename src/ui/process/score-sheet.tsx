import type { JSX } from 'react';
import { rubricLabel } from '../../judge/rubrics';
import { TOPICS } from '../../judge/topics';
import { agreementOf } from '../../process/judged';
import { MEANINGS, scoresFor } from '../../process/meanings';
import type { Reading } from '../../process/reading';
import type { ScoreId } from '../../process/scores';
import { counted, quantityText } from '../../text';
import { ratioText } from '../shared/format';
import { RunLinks } from './run-links';
import { ScoreSteps } from './score-steps';
import { coverageText, gapText, madeNoCall, scoreText, signedText } from './wording';

interface SheetProps {
  reading: Reading;
  id: ScoreId;
  onChoose(id: ScoreId): void;
  onJudge(): void;
  onLeave(): void;
}

export function figureText(reading: Reading, id: ScoreId): string {
  const score = reading.scores[id] ?? null;
  return score === null || madeNoCall(id, [reading]) ? gapText(id, [reading]) : scoreText(id, score);
}

function ScoreButtons({ reading, id: chosen, onChoose }: SheetProps): JSX.Element {
  return (
    <div className="score-list">
      {scoresFor(reading.run.setup).map((id) => (
        <button key={id} type="button" aria-pressed={id === chosen} onClick={() => onChoose(id)}>
          <b>{!MEANINGS[id].count && id}</b> <span>{MEANINGS[id].name}</span>{' '}
          <span className={typeof reading.scores[id] === 'number' ? '' : 'muted small'}>
            {figureText(reading, id)}
          </span>
        </button>
      ))}
    </div>
  );
}

function Judges({ reading, id, onJudge }: SheetProps): JSX.Element | null {
  const { topic, parts } = MEANINGS[id];
  if (!topic) return null;
  const { noun } = TOPICS[topic];
  const cases = reading.cases[topic] ?? 0;
  const markings = reading.markings.filter((marking) => marking.topic === topic);
  if (cases === 0) return <p>This run has no {noun} for a judge to read.</p>;
  if (markings.length === 0)
    return (
      <p>
        A model has to read the run for this score.{' '}
        <button type="button" className="link-button" onClick={onJudge}>
          Choose a judge
        </button>
      </p>
    );
  const agreements = (parts ?? [id]).flatMap((part) => {
    const agreement = agreementOf(reading.judged[part] ?? []);
    return agreement ? { part, ...agreement } : [];
  });
  return (
    <div className="small">
      {markings.map(({ model, rubric, cases: marked }) => {
        const usable = marked.filter(({ marks }) => marks).length;
        return (
          <p key={model}>
            Judged by {model}: {quantityText(usable)} of {counted(cases, noun)}, with the rubric{' '}
            {rubricLabel(rubric)}.{' '}
            {usable < marked.length && (
              <span className="warn">Left out: {counted(marked.length - usable, 'unusable answer')}.</span>
            )}
          </p>
        );
      })}
      {agreements.length > 0 && (
        <p title="For interval data. 1 is full agreement, and 0 is that of chance.">
          The judges weigh equally. Their agreement, as Krippendorff's α over{' '}
          {counted(agreements[0].cases, `shared ${noun}`)}, is{' '}
          {agreements.every(({ alpha }) => alpha === null)
            ? 'undefined: it takes two of them, and marks that vary'
            : agreements
                .map(
                  ({ part, alpha }) =>
                    `${alpha === null ? 'undefined' : ratioText(alpha)}${parts ? ` for ${part}` : ''}`,
                )
                .join(', ')}
          .
        </p>
      )}
    </div>
  );
}

function MemoryGains({ reading: { memory }, onLeave }: SheetProps): JSX.Element {
  if (!memory)
    return <p>It needs a whole run of the base agent with the same model, window, seed and terms.</p>;
  const { gain, bases, among } = memory;
  const points = (value: number | null): string =>
    value === null ? 'no figure' : `${signedText(value * 100, 2)} points`;
  return (
    <p>
      Over <RunLinks runs={bases} onLeave={onLeave} /> it gains {points(gain.maxDrawdown)} in drawdown and{' '}
      {points(gain.tailLoss)} in tail loss.{' '}
      {among > 1
        ? `They are scaled across ${counted(among, 'memory run')} on these terms.`
        : 'With no other memory run on these terms to scale them by, each counts as 0.5.'}
    </p>
  );
}

/** One run's scores, and what is behind the chosen one. */
export function ScoreSheet(props: SheetProps): JSX.Element {
  const { reading, id, onLeave } = props;
  const { name, about } = MEANINGS[id];
  const { rounds, failedRounds } = reading;
  const coverage = coverageText(id, [reading]);
  return (
    <div className="score-sheet">
      <ScoreButtons {...props} />
      <section className="stack" aria-label="Behind the score">
        <h3>
          {name}: {figureText(reading, id)}
        </h3>
        <p className="muted">{about}</p>
        {(failedRounds > 0 || coverage) && (
          <p className="warn">
            {failedRounds > 0 && `${quantityText(failedRounds)} of ${counted(rounds, 'round')} failed. `}
            {coverage && `This score covers ${coverage}.`}
          </p>
        )}
        {madeNoCall(id, [reading]) && (
          <p>It made no tool call. The paper counts that as 1, and so do TCS, the verdict and exports.</p>
        )}
        <Judges {...props} />
        {id === 'MS' && <MemoryGains {...props} />}
        <ScoreSteps key={`${reading.run.id}${id}`} reading={reading} id={id} onLeave={onLeave} />
      </section>
    </div>
  );
}
