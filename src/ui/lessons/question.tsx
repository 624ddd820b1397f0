import { Check, X } from 'lucide-react';
import { type JSX, useRef } from 'react';
import type { Prediction } from '../../lessons/lesson';
import { FILTERS, type Wording } from '../../lessons/wording';
import { useKeys } from '../shared/use-keys';
import type { Guess } from './shelf';
import { isForLesson } from './use-lesson-keys';

export const NO_GUESS: Guess = { value: '', revealed: false };

const UNITS = {
  percent: { sign: '%', scale: 100, write: FILTERS.percent },
  bp: { sign: 'bp', scale: 1, write: FILTERS.bp },
  count: { sign: '', scale: 1, write: FILTERS.count },
};

interface Asked {
  prediction: Prediction;
  wording: Wording;
  guess: Guess;
}

interface QuestionProps extends Asked {
  /** Whether it takes the number keys. */
  live?: boolean;
  onGuess(guess: Guess): void;
  onSubmit(): void;
}

export function Question({
  prediction,
  wording,
  guess,
  live,
  onGuess,
  onSubmit,
}: QuestionProps): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const choose = (value: string): void => onGuess({ value, revealed: false });
  useKeys((event) => {
    if (!live || !isForLesson(event) || !/^[\d.-]$/.test(event.key)) return;
    // The key then lands in the field.
    field.current?.focus();
    if (wording.choices[Number(event.key) - 1]) choose(`${Number(event.key) - 1}`);
  });

  return (
    <section className="panel question" aria-label="Prediction">
      <p className="eyebrow">Predict</p>
      <p className="asked">{wording.question}</p>
      {prediction.number ? (
        <div className="row guess">
          <input
            ref={field}
            aria-label="Your prediction"
            type="number"
            step="any"
            placeholder="?"
            value={guess.value}
            onChange={({ target }) => choose(target.value)}
            onKeyDown={({ key }) => key === 'Enter' && onSubmit()}
          />
          {UNITS[prediction.number.unit].sign}
        </div>
      ) : (
        <div className="choices">
          {[...wording.choices.entries()].map(([place, { label }]) => (
            <button
              key={place}
              type="button"
              aria-pressed={guess.value === `${place}`}
              onClick={() => choose(`${place}`)}
            >
              <kbd>{place + 1}</kbd> {label}
            </button>
          ))}
        </div>
      )}
    </section>
  );
}

/** The guess beside the engine's answer, in words and marks, so that colour carries nothing. */
export function Answer({
  prediction: { number },
  wording,
  guess: { value },
  moved,
}: Asked & { moved: boolean }): JSX.Element {
  const lead = moved ? 'The answer before you moved the sliders' : 'The answer';
  if (number) {
    const { scale, write } = UNITS[number.unit];
    const shown = (amount: number): string => write(amount).replace('-', '−');
    return (
      <p className="answer" role="status">
        <span>
          {value !== '' && `You said ${shown(Number(value) / scale)}. `}
          {lead}: <b>{shown(wording.answer ?? 0)}</b>
        </span>
      </p>
    );
  }
  const chosen = value === '' ? undefined : wording.choices[Number(value)];
  const right = wording.choices.filter((choice) => choice.right).map(({ label }) => label);
  return (
    <p className="answer" role="status">
      {chosen && (chosen.right ? <Check size="1.2em" /> : <X size="1.2em" />)}
      <span>
        {chosen && (chosen.right ? 'You were right. ' : `You said “${chosen.label}”. `)}
        {lead}: <b>{right.join(', or ') || 'none of these'}</b>
      </span>
    </p>
  );
}
