import { parseOrThrow, z } from '../schema';

/** One setting of a scaffold. Its check and its field on screen are both made from this. */
export type Option = { label: string; hint: string } & (
  | { default: boolean }
  | { default: number | null; min: number; max: number; blank?: string }
  | { default: string; blank: string }
);

export type OptionValue = Option['default'];
type Widened<T> = T extends boolean ? boolean : T extends null ? number | null : T;
export type OptionValues<T extends Record<string, Option>> = {
  [Name in keyof T]: Widened<T[Name]['default']>;
};

function schemaOf(option: Option): z.ZodType {
  if (!('min' in option))
    return typeof option.default === 'boolean' ? z.boolean() : z.string().trim().max(200);
  const count = z.int().min(option.min).max(option.max);
  return option.default === null ? count.nullable() : count;
}

/** Checks the given values, and fills in the rest. */
export function readOptions<T extends Record<string, Option>>(table: T, given: unknown): OptionValues<T> {
  const shape = Object.entries(table).map(([name, option]) => [
    name,
    schemaOf(option).default(option.default),
  ]);
  return parseOrThrow(
    z.strictObject(Object.fromEntries(shape)),
    given,
    'Bad agent options',
  ) as OptionValues<T>;
}
