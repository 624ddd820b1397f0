import type { Desk } from '../../../../agents/agent';
import { unquoted } from '../../../../agents/order-format';
import { answer, defineTool, refusal, type Tool } from '../../../../agents/tools/tool';
import { z } from '../../../../schema';
import { tidy } from '../../../common';

/** To a trading decision: 4 is market evidence, and 0 has nothing to do with one. */
export type Relevance = 0 | 1 | 2 | 3 | 4;

export interface Entry {
  name: string;
  relevance: Relevance;
  description: string;
  shape: z.ZodRawShape;
  work(input: object, desk: Desk): unknown;
}

export function entry<Shape extends z.ZodRawShape>(
  name: string,
  relevance: Relevance,
  description: string,
  shape: Shape,
  work: (input: z.infer<z.ZodObject<Shape>>, desk: Desk) => unknown,
): Entry {
  return { name, relevance, description, shape, work };
}

/** Arguments of the right form that have no answer. Any other error is our own, and stops the run. */
class NoAnswer extends Error {}

export function need(condition: unknown, otherwise: string): asserts condition {
  if (!condition) throw new NoAnswer(otherwise);
}

/** The market has less history than a sound call needs. That is no fault of the call, so it is answered. */
export class ShortHistory {
  constructor(
    readonly note: string,
    readonly result: unknown = null,
  ) {}
}

const MOST_OUTPUT = 12_000;

/** Ten digits hide the last places of exp, log and pow, on which browsers differ. */
function written(_: string, value: unknown): unknown {
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (typeof value !== 'number' || Number.isSafeInteger(value)) return value;
  need(Number.isFinite(value), 'These values have no finite result.');
  return tidy(value);
}

export function toolOf({ name, description, shape, work }: Entry): Tool {
  return defineTool(name, description, shape, (input, desk) => {
    try {
      const worked = work(input, desk);
      const { result, note } = worked instanceof ShortHistory ? worked : { result: worked, note: undefined };
      const json = JSON.stringify(result, written);
      need(json.length <= MOST_OUTPUT, `The result is over ${MOST_OUTPUT} characters. Ask for less.`);
      return answer({ result: JSON.parse(json), note });
    } catch (error) {
      if (error instanceof NoAnswer) return refusal(error.message);
      throw error;
    }
  });
}

/** For a difference of such results, whose noise would be within its ten digits. */
export const toPlaces = (value: number, places: number): number => Number(value.toFixed(places));

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
export const range = (length: number): number[] => Array.from({ length }, (_, place) => place);

// Every argument has bounds, and these bound the work.
const within = (schema: z.ZodNumber) => z.preprocess(unquoted, schema);
export const between = (least: number, most: number) => within(z.number().min(least).max(most));
export const whole = (least: number, most: number) => within(z.int().min(least).max(most));
export const real = between(-1e15, 1e15);
export const positive = within(z.number().positive().max(1e15));
export const numbers = z.array(real).min(2).max(1000);
export const text = z.string().min(1).max(2000);
