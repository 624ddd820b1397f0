import { cutoffDateSchema } from '../blind/cutoff';
import { z } from '../schema';
import { authHeaders, type Connection } from './connection';
import { CallFailure } from './failures';
import { send } from './http';
import { PROVIDERS } from './providers';
import { type Price, priceSchema } from './settings';

export interface ListedModel {
  id: string;
  price?: Price;
  /** Where its training data ends, as OpenRouter states it. */
  cutoff?: string;
}

const entry = z.looseObject({ id: z.string(), pricing: z.record(z.string(), z.unknown()).nullish() });
const listing = z.union([
  z.object({ data: z.array(entry) }),
  z.object({
    models: z.array(
      z.object({ name: z.string(), supportedGenerationMethods: z.array(z.string()).optional() }),
    ),
  }),
]);

const NOT_FOR_CHAT = /embed|whisper|tts|transcribe|moderation|dall-e|image|realtime|audio/i;
const WHOLE_LIST = { messages: '?limit=1000', gemini: '?pageSize=1000', responses: '', chat: '' };

/** OpenRouter lists dollars per token, as text, and -1 where it cannot say. */
function listedPrice({ pricing }: z.infer<typeof entry>): Price | undefined {
  const rate = (field: string): number | undefined =>
    typeof pricing?.[field] === 'string' ? Number((Number(pricing[field]) * 1e6).toPrecision(10)) : undefined;
  const price = {
    input: rate('prompt'),
    output: rate('completion'),
    cached: rate('input_cache_read'),
    cacheWrite: rate('input_cache_write'),
  };
  return priceSchema.safeParse(price).data;
}

function listedCutoff({ knowledge_cutoff: stated }: z.infer<typeof entry>): string | undefined {
  return typeof stated === 'string' ? cutoffDateSchema.safeParse(stated.slice(0, 10)).data : undefined;
}

export async function listModels(connection: Connection): Promise<ListedModel[]> {
  const url = `${connection.baseUrl}/models${WHOLE_LIST[PROVIDERS[connection.provider].protocol]}`;
  const signal = AbortSignal.timeout(30_000);
  const response = await send(connection, url, { headers: authHeaders(connection), signal }).catch(
    (error) => {
      throw signal.aborted ? new CallFailure('unreachable', connection) : error;
    },
  );
  const { data: found } = listing.safeParse(await response.json().catch(() => undefined));
  if (!found) throw new CallFailure('not-an-api', connection);
  const models =
    'data' in found
      ? found.data.map((model) => ({ id: model.id, price: listedPrice(model), cutoff: listedCutoff(model) }))
      : found.models
          .filter((model) => model.supportedGenerationMethods?.includes('generateContent') ?? true)
          .map((model) => ({ id: model.name.replace(/^models\//, '') }));
  return models.filter(({ id }) => !NOT_FOR_CHAT.test(id)).sort((a, b) => a.id.localeCompare(b.id));
}
