import { ArrowLeft, ArrowRight, Pencil } from 'lucide-react';
import { type JSX, useState } from 'react';
import type { Lesson } from '../../lessons/lesson';
import { PresentButton } from '../shared/presentation';
import { hrefOf, navigate } from '../shared/route';
import { CopyLessonLink } from './copy-lesson-link';
import { NO_GUESS } from './question';
import { lessonRoute } from './routes';
import { type Guess, restart, setProgress, UNSTARTED, useShelf } from './shelf';
import { SlideView } from './slide-view';
import { useLessonKeys } from './use-lesson-keys';

interface PlayerProps {
  id: string;
  lesson: Lesson;
  onEdit(): void;
  /** For a lesson that is not among the visitor's own yet. */
  onKeep?(): void;
}

export function Player({ id, lesson, onEdit, onKeep }: PlayerProps): JSX.Element {
  const progress = useShelf((shelf) => shelf.progress[id]) ?? UNSTARTED;
  const last = lesson.slides.length - 1;
  const place = Math.min(progress.slide, last);
  const guess = progress.guesses[place] ?? NO_GUESS;
  const asking = lesson.slides[place].prediction !== undefined && !guess.revealed;
  const [nudged, setNudged] = useState(false);

  const setGuess = (made: Guess): void => {
    setNudged(false);
    setProgress(id, { guesses: { ...progress.guesses, [place]: made } });
  };
  const goTo = (slide: number): void => {
    setNudged(false);
    setProgress(id, { slide, finished: progress.finished || slide === last });
  };
  const back = (): void => goTo(Math.max(0, place - 1));
  const next = (): void => {
    if (!asking) goTo(Math.min(last, place + 1));
    // A clicker cannot choose, so a second press goes on without a guess.
    else if (guess.value.trim() === '' && !nudged) setNudged(true);
    else setGuess({ ...guess, revealed: true });
  };
  useLessonKeys(next, back);
  const ended = place === last && !asking;

  return (
    <div className="lesson">
      <header className="row">
        <a className="text-button backstage" href={hrefOf(lessonRoute())}>
          Lessons /
        </a>
        <b className="clip">{lesson.title}</b>
        <span className="row push backstage">
          {onKeep && (
            <button type="button" className="button" onClick={onKeep}>
              Add to my lessons
            </button>
          )}
          <button type="button" className="button" onClick={onEdit}>
            <Pencil size={14} /> Edit
          </button>
          <CopyLessonLink lesson={lesson} />
        </span>
        <PresentButton />
      </header>
      <SlideView
        key={place}
        lesson={lesson}
        place={place}
        guess={guess}
        onGuess={setGuess}
        onSubmit={next}
        live
      />
      <footer className="row">
        <button type="button" className="button" disabled={place === 0} onClick={back}>
          <ArrowLeft size={14} /> Back
        </button>
        <progress aria-label="Progress" value={place + 1} max={last + 1} />
        <span className="muted nowrap">
          {place + 1} of {last + 1}
        </span>
        <button type="button" className="text-button backstage" onClick={() => restart(id)}>
          Restart
        </button>
        <span className="push warn nudge" role="status">
          {nudged && 'Make a prediction first, or press again to go without.'}
        </span>
        <button
          type="button"
          className="button primary"
          onClick={ended ? () => navigate(lessonRoute()) : next}
        >
          {ended ? 'All lessons' : asking ? 'Reveal' : 'Next'} <ArrowRight size={14} />
        </button>
      </footer>
    </div>
  );
}
