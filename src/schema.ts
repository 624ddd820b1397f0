import { z } from 'zod';

// Zod would probe `new Function`, which the Content-Security-Policy reports as a violation.
z.config({ jitless: true });

export { z };

/** The first few problems on one line, each after the path of its field. */
export function describeIssues(error: z.ZodError): string {
  return error.issues
    .slice(0, 3)
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message))
    .join('; ');
}

export function parseOrThrow<T>(schema: z.ZodType<T>, value: unknown, lead: string): T {
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw new Error(`${lead}: ${describeIssues(parsed.error)}`);
  return parsed.data;
}

/** A field that a script sets to undefined must not blank out its default. */
export function withoutUndefined<T extends object>(fields: T): T {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as T;
}
