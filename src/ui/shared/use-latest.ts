import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';

export interface Latest<Input, Output> {
  /** The last answer, with what it answers. It lags behind while the input is moving. */
  answer?: { input: Input; output: Output };
  error: Error | null;
  isCurrent: boolean;
}

/** Follows a fast input with one request at a time, skipping the values that came and went meanwhile. */
export function useLatest<Input, Output>(
  name: string,
  input: Input | undefined,
  work: (input: Input) => Promise<Output>,
): Latest<Input, Output> {
  const key = JSON.stringify(input);
  const [asked, setAsked] = useState({ key, input });
  const [answer, setAnswer] = useState<Latest<Input, Output>['answer']>();
  const { data, error, isLoading } = useQuery({
    queryKey: ['latest', name, asked.key],
    queryFn: async () => ({ input: asked.input as Input, output: await work(asked.input as Input) }),
    enabled: asked.input !== undefined,
    structuralSharing: false,
    gcTime: 0,
  });
  if (data && data !== answer) setAnswer(data);
  if (!isLoading && asked.key !== key) setAsked({ key, input });
  return { answer: data ?? answer, error, isCurrent: asked.key === key && data !== undefined };
}
