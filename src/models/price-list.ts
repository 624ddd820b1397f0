import type { Connection } from './connection';
import { PROVIDERS } from './providers';
import { type Price, priceSchema } from './settings';

/** Looks a model up in the bundled price list, at its base tier. Null when it is not there. */
export async function lookUpPrice(
  { provider, baseUrl }: Connection,
  model: string,
  kind: 'chat' | 'embedding' = 'chat',
): Promise<Price | null> {
  const { local, priceList } = PROVIDERS[provider];
  if (local) return { input: 0, output: 0 };
  if (!priceList && !baseUrl.startsWith('https:')) return null;
  const { calcPrice } = await import('@pydantic/genai-prices');
  const rates = calcPrice(
    {},
    model,
    priceList ? { providerId: priceList } : { providerApiUrl: baseUrl },
  )?.model_price;
  const rate = (field: string): number | undefined => {
    const listed = rates?.[field];
    return typeof listed === 'object' ? listed.base : listed;
  };
  const price = {
    input: rate('input_mtok'),
    output: kind === 'embedding' ? 0 : rate('output_mtok'),
    cached: rate('cache_read_mtok'),
    cacheWrite: rate('cache_write_mtok'),
  };
  return priceSchema.safeParse(price).data ?? null;
}
