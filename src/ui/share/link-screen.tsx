import { useQuery } from '@tanstack/react-query';
import { type JSX, Suspense } from 'react';
import { readLink } from '../../share/link';
import { LinkProblem } from './link-problem';
import { OPENERS } from './openers';

export function LinkScreen({ contents = '' }: { contents?: string }): JSX.Element | null {
  const { data, error } = useQuery({
    queryKey: ['link', contents],
    queryFn: () => readLink(contents),
    gcTime: 0,
  });
  if (error) return <LinkProblem message={error.message} />;
  if (!data) return null;
  if (!Object.hasOwn(OPENERS, data.kind))
    return <LinkProblem message="This link holds something that only a newer Tapebench can open." />;
  const Opener = OPENERS[data.kind];
  return (
    <Suspense>
      <Opener key={contents} body={data.body} />
    </Suspense>
  );
}
