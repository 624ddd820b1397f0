import { useQuery } from '@tanstack/react-query';
import { type JSX, useId } from 'react';
import { parseOrThrow, type z } from '../../schema';
import { DAMAGED_LINK } from '../../share/link';
import { LinkProblem } from './link-problem';

/** Checks a link's body for its shape, then with `check`. Until there is `checked`, show `meanwhile`. */
export function useCheckedLink<Body, Checked>(
  body: unknown,
  schema: z.ZodType<Body>,
  check: (body: Body) => Checked | Promise<Checked>,
): { checked?: Checked; meanwhile: JSX.Element } {
  const { data, error } = useQuery({
    queryKey: ['link', 'body', useId()],
    queryFn: async () => {
      const parsed = parseOrThrow(schema, body, DAMAGED_LINK);
      try {
        return await check(parsed);
      } catch (problem) {
        throw new Error(`This link cannot be opened. ${(problem as Error).message}`);
      }
    },
    gcTime: 0,
  });
  const checking = (
    <p className="notice-page muted" role="status">
      Checking the link…
    </p>
  );
  return { checked: data, meanwhile: error ? <LinkProblem message={error.message} /> : checking };
}
