import type { JSX } from 'react';
import { type Lesson, LONGEST, MOST_SLIDES, type Prediction, type Slide } from '../../lessons/lesson';
import { PARTS } from '../../lessons/scene';
import { CheckField, Field } from '../shared/fields';

interface WordsProps {
  label: string;
  size: 'title' | 'line' | 'text';
  value: string;
  onChange(value: string): void;
}

function Words({ label, size, value, onChange }: WordsProps): JSX.Element {
  const Tag = size === 'title' ? 'input' : 'textarea';
  return (
    <Field label={label}>
      {(id) => (
        <Tag
          id={id}
          maxLength={LONGEST[size]}
          value={value}
          onChange={({ target }) => onChange(target.value)}
        />
      )}
    </Field>
  );
}

interface TicksProps {
  label: string;
  all: readonly string[];
  value: string[];
  onChange(value: string[]): void;
}

function Ticks({ label, all, value, onChange }: TicksProps): JSX.Element {
  return (
    <fieldset>
      <legend className="muted small">{label}</legend>
      {all.map((name) => (
        <CheckField
          key={name}
          label={name}
          value={value.includes(name)}
          onChange={(on) => onChange(all.filter((one) => (one === name ? on : value.includes(one))))}
        />
      ))}
    </fieldset>
  );
}

function PredictionFields({
  value,
  onChange,
}: {
  value: Prediction;
  onChange(value: Prediction): void;
}): JSX.Element {
  const { question, choices = [], reveal } = value;
  return (
    <>
      <Words
        label="Question"
        size="line"
        value={question}
        onChange={(text) => onChange({ ...value, question: text })}
      />
      {[...choices.entries()].map(([place, choice]) => (
        <Words
          key={place}
          label={`Choice ${place + 1}, right when ${choice.when}`}
          size="line"
          value={choice.label}
          onChange={(label) => onChange({ ...value, choices: choices.with(place, { ...choice, label }) })}
        />
      ))}
      <Words
        label="Text after the reveal"
        size="text"
        value={reveal}
        onChange={(text) => onChange({ ...value, reveal: text })}
      />
    </>
  );
}

interface LessonFormProps {
  lesson: Lesson;
  place: number;
  /** With the slide to show next, where that changes. */
  onChange(lesson: Lesson, place?: number): void;
}

/** The words, panels and order of the slides. Scenes and conditions are edited as JSON. */
export function LessonForm({ lesson, place, onChange }: LessonFormProps): JSX.Element {
  const { slides } = lesson;
  const slide = slides[place];
  const parts = Object.hasOwn(lesson.scenes, slide.scene) && PARTS[lesson.scenes[slide.scene].kind];
  const set = (change: Partial<Slide>): void =>
    onChange({ ...lesson, slides: slides.with(place, { ...slide, ...change }) });
  const others = slides.toSpliced(place, 1);
  const moves: [name: string, possible: boolean, slides: Slide[], place: number][] = [
    ['Move earlier', place > 0, others.toSpliced(place - 1, 0, slide), place - 1],
    ['Move later', place < others.length, others.toSpliced(place + 1, 0, slide), place + 1],
    ['Duplicate', slides.length < MOST_SLIDES, slides.toSpliced(place, 0, slide), place + 1],
    ['Remove', others.length > 0, others, Math.max(0, place - 1)],
  ];
  return (
    <div className="panel-body stack lesson-form">
      <Words
        label="Lesson title"
        size="title"
        value={lesson.title}
        onChange={(title) => onChange({ ...lesson, title })}
      />
      <Words
        label="Summary"
        size="line"
        value={lesson.summary}
        onChange={(summary) => onChange({ ...lesson, summary })}
      />
      <div className="row">
        <h3>Slide {place + 1}</h3>
        {moves.map(([name, possible, moved, at]) => (
          <button
            key={name}
            type="button"
            className="link-button"
            disabled={!possible}
            onClick={() => onChange({ ...lesson, slides: moved }, at)}
          >
            {name}
          </button>
        ))}
      </div>
      <Words label="Slide title" size="title" value={slide.title} onChange={(title) => set({ title })} />
      <Words label="Text" size="text" value={slide.text} onChange={(text) => set({ text })} />
      {slide.prediction && (
        <PredictionFields value={slide.prediction} onChange={(prediction) => set({ prediction })} />
      )}
      {slide.limits !== undefined && (
        <Words
          label="What the model leaves out"
          size="text"
          value={slide.limits}
          onChange={(limits) => set({ limits })}
        />
      )}
      {parts && (
        <>
          <Ticks
            label="Panels"
            all={parts.panels}
            value={slide.panels}
            onChange={(panels) => set({ panels })}
          />
          <Ticks
            label="Controls"
            all={parts.controls}
            value={slide.controls}
            onChange={(controls) => set({ controls })}
          />
        </>
      )}
      <p className="muted small">Change the market, the costs and the kind of prediction under JSON.</p>
    </div>
  );
}
