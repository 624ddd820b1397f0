import { type JSX, useEffect } from 'react';
import { benchSetupSchema } from '../../lab/bench-setup';
import { describeIssues } from '../../schema';
import { DAMAGED_LINK } from '../../share/link';
import { LinkProblem } from '../share/link-problem';
import { redirect } from '../shared/route';
import { useBenchSetup } from './bench-state';

/** The bench stores no run, so its links open without asking. */
export function OpenBookLink({ body }: { body: unknown }): JSX.Element | null {
  const { data, error } = benchSetupSchema.safeParse(body);
  useEffect(() => {
    if (!data) return;
    useBenchSetup.setState(data);
    redirect({ screen: 'book' });
  });
  return error ? <LinkProblem message={`${DAMAGED_LINK}: ${describeIssues(error)}.`} /> : null;
}
