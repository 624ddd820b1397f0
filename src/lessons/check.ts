import type { z } from '../schema';
import { messageOf } from '../text';
import { LESSON_VERSION, type Lesson, LONGEST, lessonSchema, type Slide } from './lesson';
import { PARTS, sceneSchema } from './scene';
import { syntaxProblems } from './wording';

export interface Checked {
  /** There once it has a lesson's shape, even if it has problems. */
  lesson?: Lesson;
  /** Each begins with its place. */
  problems: string[];
}

/** People count slides and choices from one. */
function located({ path, message }: Pick<z.core.$ZodIssue, 'path' | 'message'>): string {
  const place = path
    .map((part) => (typeof part === 'number' ? ` ${part + 1}` : `, ${String(part)}`))
    .join('')
    .replace(/^, /, '')
    .replace(/^slides (?=\d)/, 'Slide ');
  return place ? `${place}: ${message}` : message;
}

function slideProblems({ scenes }: Lesson, slide: Slide): string[] {
  if (!Object.hasOwn(scenes, slide.scene))
    return [`scene: there is no "${slide.scene}". Choose from ${Object.keys(scenes).join(', ')}`];
  const scene = sceneSchema.safeParse({ ...scenes[slide.scene], ...slide.set });
  if (!scene.success)
    return scene.error.issues.map((issue) => located({ ...issue, path: ['set', ...issue.path] }));
  const { panels, controls } = PARTS[scene.data.kind];
  const unknown = (place: string, names: string[], known: readonly string[]): string[] =>
    names
      .filter((name) => !known.includes(name))
      .map((name) => `${place}: this scene has no "${name}". Choose from ${known.join(', ')}`);
  const { prediction } = slide;
  return [
    ...(slide.title.trim() ? [] : ['title: it is empty']),
    ...unknown('panels', slide.panels, panels),
    ...unknown('controls', slide.controls, controls),
    ...unknown('prediction, clues', prediction?.clues ?? [], panels),
    ...(prediction && !prediction.choices === !prediction.number
      ? ['prediction: it needs either "choices" or "number"']
      : []),
    ...syntaxProblems(slide),
  ];
}

/** Everything that can be told without playing its scenes. */
export function checkLesson(text: string): Checked {
  if (text.length > LONGEST.file) return { problems: ['It is larger than a lesson may be'] };
  let given: { format?: unknown; version?: unknown } | null;
  try {
    given = JSON.parse(text);
  } catch (error) {
    return { problems: [`It is not valid JSON: ${messageOf(error)}`] };
  }
  if (given?.format !== 'tapebench-lesson') return { problems: ['It is not a Tapebench lesson'] };
  if (typeof given.version === 'number' && given.version > LESSON_VERSION) {
    return {
      problems: [
        `It has format version ${given.version}, from a newer Tapebench. This one reads up to version ${LESSON_VERSION}`,
      ],
    };
  }
  const { data: lesson, error } = lessonSchema.safeParse(given);
  if (!lesson) return { problems: error.issues.map(located) };
  const problems = lesson.slides.flatMap((slide, place) =>
    slideProblems(lesson, slide).map((problem) => `Slide ${place + 1}, ${problem}`),
  );
  return { lesson, problems: lesson.title.trim() ? problems : ['title: it is empty', ...problems] };
}

export function readLesson(text: string): Lesson {
  const { lesson, problems } = checkLesson(text);
  if (lesson && problems.length === 0) return lesson;
  throw new Error(`This lesson cannot be opened. ${problems.slice(0, 3).join('. ')}.`);
}
