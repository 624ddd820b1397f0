import type { Agent, Facilities } from '../../../agents/agent';
import { Similarity } from '../../../agents/similarity';
import type { LlmSetup } from '../../../run/spec';
import type { OptionValues } from '../../options';
import { reactAgent } from '../agent';
import { Kit } from '../kit';
import { DUPLICATE_PERCENT, type MEMORY_OPTIONS } from './scaffold';
import { MemoryStore } from './store';
import { memoryTools } from './tools';

export function memoryAgent(setup: LlmSetup, facilities: Facilities): Agent {
  const { embeddingModel, duplicatePercent } = setup.options as OptionValues<typeof MEMORY_OPTIONS>;
  const store = new MemoryStore(
    (duplicatePercent ?? DUPLICATE_PERCENT[embeddingModel ? 'embeddings' : 'words']) / 100,
  );
  const kit = new Kit(facilities);
  const own = memoryTools(store, new Similarity(embeddingModel || null));
  return reactAgent(setup, facilities, kit, () => ({
    tools: () => [...kit.tools, ...own],
    variables: { memory_size: store.size },
  }));
}
