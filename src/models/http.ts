import { authHeaders, type Connection } from './connection';
import { CallFailure, type FailureKind, failureFrom } from './failures';

/** Of a response. A batch of long vectors, or the longest list of models, is a fifth of it. */
export const MOST_BYTES = 16e6;

/** A redirect would carry the key to an address that it was not entered for. */
export const PRIVATE: RequestInit = {
  redirect: 'manual',
  credentials: 'omit',
  referrerPolicy: 'no-referrer',
};

export function isRedirect({ type, status }: Response): boolean {
  return type === 'opaqueredirect' || (status >= 300 && status < 400);
}

function probe(url: string, init: RequestInit): Promise<Response | undefined> {
  return fetch(url, { ...init, credentials: 'omit', signal: AbortSignal.timeout(15_000) }).catch(
    () => undefined,
  );
}

/** Sends no key and reads nothing. It gets through wherever there is a server, whatever its CORS rules. */
export async function answersAt(url: string): Promise<boolean> {
  return (await probe(url, { mode: 'no-cors' })) !== undefined;
}

export function isReachable({ baseUrl }: Connection): Promise<boolean> {
  return answersAt(`${baseUrl}/models`);
}

/** A browser gives no reason for a failed fetch, so two free requests look for one. */
async function diagnose(connection: Connection): Promise<FailureKind> {
  const withKey = await probe(`${connection.baseUrl}/models`, {
    headers: authHeaders(connection),
    redirect: 'manual',
  });
  if (withKey) return withKey.status === 401 ? 'key' : 'dropped';
  return (await isReachable(connection)) ? 'origin' : 'unreachable';
}

/** The same response, whose body fails once it has passed `most` bytes. */
export function bounded(response: Response, most: number, connection: Connection): Response {
  if (!response.body) return response;
  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      bytes += chunk.length;
      if (bytes > most) throw new CallFailure('runaway', connection);
      controller.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter), { headers: response.headers });
}

/** Chromium's `text()` would replace the body's failure with its own. */
export async function readText({ body }: Response): Promise<string> {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let text = '';
  for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) text += part.value;
  return text;
}

/** Fetches from a provider, and turns whatever goes wrong into a `CallFailure`. */
export async function send(connection: Connection, url: string, init: RequestInit): Promise<Response> {
  return bounded(await sendUnbounded(connection, url, init), MOST_BYTES, connection);
}

/** The same, for a caller that counts the answer's bytes itself. */
export async function sendUnbounded(
  connection: Connection,
  url: string,
  init: RequestInit,
): Promise<Response> {
  const headers = new Headers(init.headers);
  // Firefox and Safari would send the SDK's, and strict preflights refuse it.
  headers.delete('user-agent');
  let response: Response;
  try {
    response = await fetch(url, { ...init, headers, ...PRIVATE });
  } catch (error) {
    if (init.signal?.aborted) throw error;
    throw new CallFailure(await diagnose(connection), connection);
  }
  if (isRedirect(response)) {
    throw new CallFailure('not-an-api', connection, 'a redirect, which is not followed with a key');
  }
  if (response.ok) return response;
  const refusal = bounded(response, MOST_BYTES, connection);
  throw failureFrom(connection, response.status, await refusal.text().catch(() => ''), response.headers);
}
