import { type JSX, useState } from 'react';
import { readFileAddress } from '../../share/hosted-file';
import { messageOf } from '../../text';
import { Dialog } from '../shared/dialog';
import { Field } from '../shared/fields';
import { CopyLink } from './copy-link';

function problemWith(address: string): string | undefined {
  try {
    readFileAddress(address);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

/** Makes a link that points to a run file. The address is not tried, so the file can go up later. */
export function HostedLinkButton(): JSX.Element {
  const [address, setAddress] = useState<string>();
  const problem = problemWith(address ?? '');
  return (
    <>
      <button type="button" className="text-button" onClick={() => setAddress('')}>
        Link to a hosted file
      </button>
      {address !== undefined && (
        <Dialog narrow title="Link to a hosted run file" onClose={() => setAddress(undefined)}>
          <p className="muted">
            Export a run, and put the file where other sites may read it, such as GitHub Pages or beside this
            site.
          </p>
          <Field label="Address of the file">
            {(id) => (
              <input
                id={id}
                type="url"
                placeholder="https://"
                value={address}
                onChange={({ target }) => setAddress(target.value)}
              />
            )}
          </Field>
          {address && problem && (
            <p className="warn small" role="status">
              {problem}
            </p>
          )}
          <CopyLink
            disabled={problem !== undefined}
            about="It holds the file's whole address. A visitor is asked before the file is fetched."
            contents={() => ({ kind: 'run-file', body: { url: readFileAddress(address).href } })}
          />
        </Dialog>
      )}
    </>
  );
}
