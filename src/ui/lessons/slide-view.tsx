import { type JSX, useEffect, useMemo, useRef, useState } from 'react';
import { lab } from '../../api/lab';
import { type Lesson, sceneOf } from '../../lessons/lesson';
import type { Scene } from '../../lessons/scene';
import { Callout } from '../shared/callout';
import { Markdown } from '../shared/markdown';
import { usePresenting } from '../shared/presentation';
import { Scroller } from '../shared/scroller';
import { useLatest } from '../shared/use-latest';
import { FigureList } from './figure-list';
import { Answer, Question } from './question';
import type { Guess } from './shelf';
import { Controls, Panels } from './stage';

interface SlideViewProps {
  lesson: Lesson;
  place: number;
  guess: Guess;
  /** In the player, where it takes the focus and the keys. Otherwise it is the editor's preview. */
  live?: boolean;
  onGuess(guess: Guess): void;
  onSubmit(): void;
}

/** Give it a new key for each slide: its sliders start from the slide's own scene. */
export function SlideView({ lesson, place, guess, live, onGuess, onSubmit }: SlideViewProps): JSX.Element {
  const slide = lesson.slides[place];
  const own = useMemo(() => sceneOf(lesson, slide), [lesson, slide]);
  const [moved, setMoved] = useState<Scene>();
  const { prediction } = slide;
  const asking = prediction && !guess.revealed;
  const scene = (!asking && moved) || own;
  // The prediction is judged on the slide's own scene, wherever the sliders go afterwards.
  const judged = useLatest('slide', { slide, scene: own }, (asked) => lab.slide(asked.slide, asked.scene));
  const { answer, error, isCurrent } = useLatest('slide', { slide, scene }, (asked) =>
    lab.slide(asked.slide, asked.scene),
  );
  const shown = answer?.output;
  const asked = prediction && judged.answer && { prediction, wording: judged.answer.output.wording, guess };
  const panels = asking ? prediction.clues : slide.panels;

  const heading = useRef<HTMLHeadingElement>(null);
  const presenting = usePresenting();
  // biome-ignore lint/correctness/useExhaustiveDependencies: after each of these, Space must step and not press a button again
  useEffect(() => {
    if (live) heading.current?.focus();
  }, [live, presenting, asking]);

  return (
    <div className="slide" aria-busy={!isCurrent && !error}>
      <section className="panel story" aria-label="Slide">
        <Scroller className="telling">
          <h2 ref={heading} tabIndex={-1}>
            {slide.title}
          </h2>
          {error && <Callout tone="down">{`Slide ${place + 1}, ${error.message}`}</Callout>}
          {!shown && !error && <p className="muted">Working out the figures…</p>}
          {asked && !asking && (
            <div className="stack">
              <p className="muted small">{asked.wording.question}</p>
              <Answer {...asked} moved={moved !== undefined} />
            </div>
          )}
          {shown && <Markdown text={prediction && !asking ? shown.wording.reveal : shown.wording.text} />}
        </Scroller>
        {shown && !asking && slide.controls.length > 0 && (
          <div className="dials">
            <Controls scene={scene} outcome={shown.outcome} names={slide.controls} onChange={setMoved} />
          </div>
        )}
      </section>
      <div className="stage">
        {asked && asking && <Question {...asked} live={live} onGuess={onGuess} onSubmit={onSubmit} />}
        {shown?.wording.limits && !asking && (
          <Scroller as="section" className="panel limits" aria-label="What the model leaves out">
            <p className="eyebrow">What the model leaves out</p>
            <Markdown text={shown.wording.limits} />
          </Scroller>
        )}
        {answer && <Panels scene={answer.input.scene} outcome={answer.output.outcome} names={panels} />}
      </div>
      {!live && shown && <FigureList figures={shown.figures} />}
    </div>
  );
}
