import { SdkError, SdkErrorCode, SdkHttpError } from '@modelcontextprotocol/client';
import { messageOf } from '../text';
import { redact } from './connection';
import { Pause } from './reply';
import type { ToolServer } from './tool-server';

/** What went wrong, as words that follow the server's name. */
export class ToolServerFault extends Error {}

export const UNREACHABLE =
  'could not be reached. Check its address under Models, the network and that it is running.';
export const REDIRECTED =
  'answered with a redirect, which is not followed. Enter the address that it leads to.';
export const BROKE_OFF = 'broke off its answer. Check the network and the server, and try again.';

export function blocksOrigin(): string {
  const origin = globalThis.location?.origin ?? 'this site';
  return `is there, but blocks calls from this page's origin (CORS), or dropped the connection. Allow ${origin} in its CORS settings, with the headers Authorization, Content-Type, Mcp-Session-Id and Mcp-Protocol-Version.`;
}

/** The standard says 404. Many servers answer 400. */
export function sessionIsGone(error: unknown): boolean {
  return (
    error instanceof SdkHttpError &&
    (error.status === 404 || (error.status === 400 && /session|not initialized/i.test(error.message)))
  );
}

function causeOf(error: unknown, { token = '' }: ToolServer, hadSession: boolean): string {
  const quote = (text: string): string => redact(text, { apiKey: token }).replace(/\s+/g, ' ').slice(0, 300);
  if (error instanceof ToolServerFault || messageOf(error) === BROKE_OFF) return messageOf(error);
  if (error instanceof SdkError && error.code === SdkErrorCode.RequestTimeout)
    return 'stayed silent for too long. Check the server and try again.';
  if (!(error instanceof SdkHttpError))
    return `did not answer as an MCP server with tools does. Check its address under Models (most end in /mcp). ${quote(messageOf(error))}`;
  const { status } = error;
  if (status === 401 || status === 403) {
    return token
      ? `refused the token (${status}). Check it under Models.`
      : `refused a call without a token (${status}). Enter one under Models: unless remembered, tokens are forgotten on reload.`;
  }
  if (hadSession && sessionIsGone(error)) return 'keeps ending its session. Check the server and try again.';
  if (status === 404 || status === 405)
    return `has no Streamable HTTP endpoint at this path (${status}). Check its address under Models (most end in /mcp).`;
  if (sessionIsGone(error))
    return 'wants a session, but this page cannot read its id (CORS). Add Mcp-Session-Id to the headers that it exposes.';
  const said = quote(String(error.data.text ?? ''));
  return `failed (${status}). Check the server and try again.${said && ` It said: ${said}`}`;
}

export function pauseFor(error: unknown, server: ToolServer, hadSession: boolean): Pause {
  return new Pause(`The tool server "${server.id}" ${causeOf(error, server, hadSession)}`);
}
