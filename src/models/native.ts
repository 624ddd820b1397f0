import type { JSONValue } from '@ai-sdk/provider';
import { z } from '../schema';
import { argumentsIn } from './tool-calls';

/** The SDK's record of signatures, item ids and encrypted reasoning, by provider. */
export type Marks = Record<string, Record<string, JSONValue | undefined>>;

const marks = z.custom<Marks>((value) => typeof value === 'object' && value !== null).optional();

/** What `native` holds. The text and the calls are in the message, so here they have only their places. */
const nativeSchema = z.object({
  parts: z.array(
    z.discriminatedUnion('type', [
      z.object({ type: z.literal('reasoning'), text: z.string(), marks }),
      z.object({ type: z.literal('text'), length: z.int().min(0), marks }),
      z.object({ type: z.literal('tool-call'), id: z.string(), marks }),
    ]),
  ),
  /** Reasoning as a chat completions server sent it, under its own names. */
  fields: z.record(z.string(), z.json()).optional(),
});
export type Native = z.infer<typeof nativeSchema>;

/** Undefined when the text and the calls say it all. */
export function writeNative(native: Native): string | undefined {
  return native.fields || native.parts.some((part) => part.marks) ? JSON.stringify(native) : undefined;
}

export function readNative(text: string | undefined): Native {
  if (text === undefined) return { parts: [] };
  const { data } = nativeSchema.safeParse(argumentsIn(text));
  if (!data) throw new Error('The saved reasoning of an earlier turn is unreadable.');
  return data;
}
