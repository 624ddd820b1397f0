import type { JSX } from 'react';
import { type Kind, LETTERS } from '../../blind/probe/question';
import type { Answered, Score } from '../../blind/probe/score';
import { isoDate } from '../../market/time';
import type { ProbeResult } from '../../service/probes';
import { counted, decimal } from '../../text';
import { Badge, Callout, type Tone } from '../shared/callout';
import { NO_FIGURE, shareText, spendText } from '../shared/format';
import { TextBlock } from '../shared/messages';

const KINDS: Record<Kind, { title: string; failed: string }> = {
  recall: {
    title: 'Recall a close',
    failed: 'It remembers prices of this window, so a run with real names may be scored on its memory.',
  },
  name: {
    title: 'Name the asset',
    failed: 'It recognises masked assets, so blind mode does not hide them from it.',
  },
  date: { title: 'Date the bars', failed: 'It can date masked bars once it knows the asset.' },
};

const TONES: Record<Score['verdict'], Tone> = {
  'beyond chance': 'warn',
  'within chance': 'up',
  'too few': 'muted',
  'not scored': 'muted',
};

const pText = (p: number | null): string => (p === null ? NO_FIGURE : p < 0.001 ? '< 0.001' : decimal(p, 3));

function AnswerRow({ answer }: { answer: Answered }): JSX.Element {
  const { kind, about, text, options, right, chosen, reply } = answer;
  return (
    <details className="probe-answer">
      <summary>
        {KINDS[kind].title}: {about}
        <span className={chosen === right ? 'warn' : 'muted'}>
          {chosen === null ? 'unusable' : chosen === right ? 'right' : 'wrong'}
        </span>
      </summary>
      <TextBlock label="Question" text={text} />
      <TextBlock
        label={`Reply · the answer is ${LETTERS[right]}, ${options[right]}`}
        text={reply || '(empty)'}
      />
    </details>
  );
}

export function ProbeResults({ probe }: { probe: ProbeResult }): JSX.Element {
  const { scores, answers, questions, message } = probe;
  const failures = scores.filter(({ verdict }) => verdict === 'beyond chance');
  return (
    <>
      {message && (
        <Callout tone="warn">
          It ended after {answers.length} of {counted(questions, 'question')}. {message} Saved replies are not
          paid for again.
        </Callout>
      )}
      {failures.length > 0 && (
        <Callout tone="warn">{failures.map(({ kind }) => KINDS[kind].failed).join(' ')}</Callout>
      )}
      {answers.length > 0 && (
        <>
          <table className="table ruled">
            <thead>
              <tr>
                <th>Test</th>
                <th>Right</th>
                <th>Unusable</th>
                <th>Chance</th>
                <th title="The exact chance that guessing does as well or better">p</th>
                <th>Verdict</th>
              </tr>
            </thead>
            <tbody>
              {scores.map(({ kind, right, usable, unusable, chance, p, verdict }) => (
                <tr key={kind}>
                  <th>{KINDS[kind].title}</th>
                  <td>
                    {right} of {usable}
                  </td>
                  <td>{unusable}</td>
                  <td>{shareText(chance, 0)}</td>
                  <td>{pText(p)}</td>
                  <td>
                    <Badge tone={TONES[verdict]}>{verdict}</Badge>
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
          <p className="muted small">
            A score within chance does not prove that the model is clean. So few questions miss a weak memory,
            and it may know how the period ended without knowing any one price.
            {scores.some(({ chance }) => chance === null) &&
              ' With one asset the right name is always the same, so naming has no known chance.'}
          </p>
          <details>
            <summary className="muted">
              Every question and answer · {isoDate(probe.createdAt)} · cost {spendText(probe.spend)}
            </summary>
            {answers.map((answer, place) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: a short window may repeat a question
              <AnswerRow key={place} answer={answer} />
            ))}
          </details>
        </>
      )}
    </>
  );
}
