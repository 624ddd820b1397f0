// A run file that somebody else hosts.
import { collect } from './deflate';

/** Of a run file that comes unseen, from a link or from a class. */
export const MOST_FILE_BYTES = 200_000_000;
export const TOO_LARGE = `is larger than ${MOST_FILE_BYTES / 1e6} MB`;

const ANONYMOUS: RequestInit = { credentials: 'omit', referrerPolicy: 'no-referrer' };

export function readFileAddress(text: string): URL {
  const url = URL.canParse(text.trim()) ? new URL(text.trim()) : undefined;
  if (!url || !['http:', 'https:'].includes(url.protocol))
    throw new Error("The file's address must start with https:// or http://.");
  if (url.username || url.password) throw new Error("The file's address must hold no user name or password.");
  return url;
}

/** A browser gives no reason for a failed fetch. One that reads nothing gets past CORS, and tells the two apart. */
async function whyUnreadable(url: URL, signal?: AbortSignal): Promise<string> {
  if (await fetch(url, { ...ANONYMOUS, signal, method: 'HEAD', mode: 'no-cors' }).catch(() => undefined))
    return `${url.host} does not let other sites read this address (CORS). Download the file yourself, and import it on the Runs screen.`;
  return url.protocol === 'http:' && globalThis.location?.protocol === 'https:'
    ? `${url.host} could not be reached. A browser does not let an https page read from plain http.`
    : `${url.host} could not be reached. Check the network and try again.`;
}

export async function fetchRunFile(
  url: URL,
  signal?: AbortSignal,
  mostBytes = MOST_FILE_BYTES,
): Promise<Blob> {
  const response = await fetch(url, { ...ANONYMOUS, signal }).catch(() => undefined);
  if (!response) throw new Error(await whyUnreadable(url, signal));
  if (response.status === 404)
    throw new Error(`${url.host} has no file at this address (404). It may have been moved or deleted.`);
  if (!response.ok || !response.body)
    throw new Error(`${url.host} did not give the file (${response.status}). It must be public.`);
  const file = await collect(response.body, mostBytes).catch((error) => {
    throw new Error(
      error instanceof RangeError
        ? `The file ${TOO_LARGE}. Download it yourself, and import it on the Runs screen.`
        : `The download from ${url.host} broke off. Try again.`,
    );
  });
  if (/^\s*</.test(await file.slice(0, 1000).text()))
    throw new Error('This address gives a web page, not a run file. It must point to the raw file.');
  return file;
}
