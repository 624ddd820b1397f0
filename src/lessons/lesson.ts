import { z } from '../schema';
import { type Scene, sceneSchema } from './scene';

export const LESSON_VERSION = 1;
export const MOST_SLIDES = 20;
export const LONGEST = { title: 120, line: 400, text: 4000, file: 200_000 };

const title = z.string().max(LONGEST.title);
const line = z.string().max(LONGEST.line);
const text = z.string().max(LONGEST.text);
const names = z.array(z.string().max(20)).max(8).default([]);

const predictionSchema = z.strictObject({
  question: line,
  /** `when` is a Liquid condition: the engine's figures say which choice is right. */
  choices: z
    .array(z.strictObject({ label: line, when: line }))
    .min(2)
    .max(6)
    .optional(),
  /** `answer` is a Liquid value. For a percentage it is a fraction. */
  number: z.strictObject({ answer: line, unit: z.enum(['percent', 'bp', 'count']) }).optional(),
  /** The panels that may be seen before the reveal. */
  clues: names,
  reveal: text,
});
export type Prediction = z.infer<typeof predictionSchema>;

const slideSchema = z.strictObject({
  title,
  text,
  scene: z.string().max(40),
  /** Fields of the scene that differ on this slide. */
  set: z.record(z.string(), z.unknown()).optional(),
  panels: names,
  controls: names,
  prediction: predictionSchema.optional(),
  /** What the model leaves out. */
  limits: text.optional(),
});
export type Slide = z.infer<typeof slideSchema>;

export const lessonSchema = z.strictObject({
  format: z.literal('tapebench-lesson'),
  version: z.literal(LESSON_VERSION),
  title,
  summary: line,
  scenes: z.record(z.string().max(40), sceneSchema),
  slides: z.array(slideSchema).min(1).max(MOST_SLIDES),
});
export type Lesson = z.infer<typeof lessonSchema>;

/** Of a lesson that has been checked. */
export function sceneOf({ scenes }: Lesson, slide: Slide): Scene {
  return sceneSchema.parse({ ...scenes[slide.scene], ...slide.set });
}

export function lessonText(lesson: unknown): string {
  return `${JSON.stringify(lesson, null, 2)}\n`;
}
