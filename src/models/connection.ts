import { parseOrThrow, z } from '../schema';
import { needsKey, PROVIDER_IDS, PROVIDERS, type ProviderId } from './providers';

/** An endpoint and the key that was entered for it. */
export interface Connection {
  id: string;
  provider: ProviderId;
  baseUrl: string;
  apiKey: string;
  /** The user has given a key for it, though a reload may have forgotten it. */
  keyed: boolean;
}

const ALIASES: Record<string, ProviderId> = {
  google: 'gemini',
  lmstudio: 'lm-studio',
  llamacpp: 'llama.cpp',
  moonshot: 'kimi',
};

const inputSchema = z.strictObject({
  id: z.string().trim().min(1, 'give it a name').max(80),
  provider: z.preprocess((name) => ALIASES[String(name)] ?? name, z.enum(PROVIDER_IDS)),
  baseUrl: z.string().trim().optional(),
  apiKey: z
    .string()
    .trim()
    .regex(/^[!-~]*$/, 'it holds a space or a character that no key has')
    .optional(),
  remember: z.boolean().optional(),
});
export interface ConnectionInput {
  id: string;
  provider: string;
  baseUrl?: string;
  apiKey?: string;
  /** Keep the key in this browser's storage, not only in memory. */
  remember?: boolean;
}

function checkAddress(address: string): string {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new Error(
      'The address (baseUrl) must start with http:// or https://, as in http://localhost:8080/v1.',
    );
  }
  if (url.username || url.password || url.search) {
    throw new Error('The address (baseUrl) cannot hold a login or a query. Put the key in its own field.');
  }
  return url.origin + url.pathname.replace(/\/+$/, '').replace(/\/chat\/completions$/, '');
}

/** A key that is left out is kept from `earlier`, but only for the same endpoint. */
export function makeConnection(input: ConnectionInput, earlier?: Connection): Connection {
  const { id, provider, ...given } = parseOrThrow(inputSchema, input, 'Bad connection');
  const baseUrl = checkAddress(given.baseUrl || PROVIDERS[provider].baseUrl);
  const kept = given.apiKey === undefined && earlier?.baseUrl === baseUrl ? earlier : undefined;
  const apiKey = given.apiKey ?? kept?.apiKey ?? '';
  return { id, provider, baseUrl, apiKey, keyed: apiKey !== '' || (kept?.keyed ?? false) };
}

export function lacksKey({ provider, baseUrl, apiKey, keyed }: Connection): boolean {
  return !apiKey && (keyed || (needsKey(provider) && baseUrl === PROVIDERS[provider].baseUrl));
}

export const ANTHROPIC_BROWSER_HEADER = { 'anthropic-dangerous-direct-browser-access': 'true' };

export function authHeaders({ provider, apiKey }: Connection): Record<string, string> {
  switch (PROVIDERS[provider].protocol) {
    case 'messages':
      return { 'x-api-key': apiKey, 'anthropic-version': '2023-06-01', ...ANTHROPIC_BROWSER_HEADER };
    case 'gemini':
      return { 'x-goog-api-key': apiKey };
    default:
      return apiKey ? { authorization: `Bearer ${apiKey}` } : {};
  }
}

/** Shorter keys are placeholders for local servers, and hiding them would garble ordinary words. */
const SHORTEST_SECRET = 8;

/** Servers sometimes repeat the key in what they send back. */
export function redact(text: string, { apiKey }: Connection): string {
  return apiKey.length < SHORTEST_SECRET ? text : text.replaceAll(apiKey, '[key]');
}
