import { type JSX, useEffect, useMemo } from 'react';
import { lab } from '../../api/lab';
import { type LabSettings, labSettingsSchema } from '../../lab/reprice';
import { labSourceSchema } from '../../lab/source';
import { describeIssues, z } from '../../schema';
import { isOwnDataset } from '../../share/carried-dataset';
import { DAMAGED_LINK } from '../../share/link';
import { CopyLink } from '../share/copy-link';
import { LinkProblem } from '../share/link-problem';
import { redirect } from '../shared/route';
import { MOST_RUNS, showInLab } from './lab-state';
import type { OpenSubject } from './queries';

const bodySchema = z.object({
  sources: z.array(labSourceSchema).min(1).max(MOST_RUNS),
  settings: labSettingsSchema,
});

export function CopyLabLink({
  subjects,
  settings,
}: {
  subjects: OpenSubject[];
  settings: LabSettings;
}): JSX.Element {
  const ownData = subjects.some(({ run }) => isOwnDataset(run.setup.dataset));
  return (
    <CopyLink
      about={`It holds the orders and the sliders, but no prompt or reasoning.${ownData ? ' It needs your dataset, so send the run file too.' : ''}`}
      contents={async () => ({
        kind: 'lab',
        body: { sources: await Promise.all(subjects.map(({ handle }) => lab.portable(handle))), settings },
      })}
    />
  );
}

/** The lab changes none of the user's things, so its links open without asking. */
export function OpenLabLink({ body }: { body: unknown }): JSX.Element | null {
  const { data, error } = useMemo(() => bodySchema.safeParse(body), [body]);
  useEffect(() => {
    if (!data) return;
    showInLab(data.sources, data.settings);
    redirect({ screen: 'lab' });
  }, [data]);
  return error ? <LinkProblem message={`${DAMAGED_LINK}: ${describeIssues(error)}.`} /> : null;
}
