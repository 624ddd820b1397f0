import { useMutation } from '@tanstack/react-query';
import { type JSX, useEffect, useRef } from 'react';
import { importRun } from '../../api/runs';
import { z } from '../../schema';
import { fetchRunFile, readFileAddress } from '../../share/hosted-file';
import { Callout } from '../shared/callout';
import { redirect } from '../shared/route';
import { Offer } from './offer';
import { useCheckedLink } from './use-checked-link';

const bodySchema = z.object({ url: z.string().max(8000) });

export function OpenHostedRun({ body }: { body: unknown }): JSX.Element {
  const { checked: url, meanwhile } = useCheckedLink(body, bodySchema, (link) => readFileAddress(link.url));
  const download = useRef<AbortController>(null);
  const { mutate, isPending, error } = useMutation({
    mutationFn: async (from: URL) => {
      download.current = new AbortController();
      return importRun(await fetchRunFile(from, download.current.signal));
    },
  });
  // Leaving the page takes the consent back.
  useEffect(() => () => download.current?.abort(), []);
  if (!url) return meanwhile;
  return (
    <Offer
      title="This link points to a run file"
      facts={[
        ['Host', url.host],
        ['Address', url.href],
      ]}
      action={isPending ? 'Fetching…' : 'Fetch and open'}
      busy={isPending}
      onAgree={() => mutate(url, { onSuccess: ({ id }) => redirect({ screen: 'workbench', runId: id }) })}
    >
      <p className="muted">
        If you agree, your browser asks this host for the file, with no cookie and no key. The host, and any
        that it forwards to, will see your IP address. The run is then saved among yours; no model is called.
      </p>
      {error && <Callout tone="down">{error.message} Nothing was changed.</Callout>}
    </Offer>
  );
}
