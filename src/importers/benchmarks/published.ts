import { archiveUrl, SOURCES, type SourceId } from '../../benchmarks/sources';
import type { Dataset } from '../../market/dataset';

/** What the pinned archives convert to. Saved runs point at an id and a hash, so new data needs a new id. */
export const PUBLISHED_HASHES: Record<string, string> = {
  stockbench: 'b2dd4eaedae93b7c75501fcd6ab986304fc74e36dcd45c3c9b0e5594770fdc02',
  'ai-trader-us': 'e506b3b551f608408874c9e7fc17886e0289c7e55f22d55ef35d45853670d585',
  'ai-trader-cn': 'c2b219d76f7820a231fb47f96dad5327c7ea717c1f6a1f3e8ce3b8d5ae05dbc3',
  'ai-trader-cn-hourly': '1e5ff14abfee3b9a208ee4689e3373488d29538da77c039c10056e58eef56ab2',
  'ai-trader-crypto': '5b91ca7030e06c1d0bac59e8449df2438420a491015dfe7f5d68f4de1f0f5310',
  'investorbench-msft': 'e634ee012d121fa8a88505610de18f8a0d50b37a97d8ef3ac4849846f126deac',
  'investorbench-jnj': 'e9dfa0583cc67acc8920223ba764845d540beb389d55e9df8599dbd42e000f62',
  'investorbench-uvv': 'dade8a3161c907e335ffd23327c340af5f2cbe197fe10cbb52a7a32c0c953ee1',
  'investorbench-hon': '42f35724970b423cc1e98a2283f841a403971c74e083b12787e8d9e774edf20a',
  'investorbench-nflx': '199dea359471507c83a630f0d9cdf1f2b223e720ef3026e61005965af4a043eb',
  'investorbench-btc': 'cd3ac7201b9112dbf8a4290361f20cb371191abf44f51d6ad41b723faa455ff2',
  'investorbench-eth': '91451438be753230cd86e3802ecf8f902441cb03207bd6e03557508bd81abe82',
};

export function isPublished({ id, hash }: Dataset): boolean {
  return PUBLISHED_HASHES[id] === hash;
}

export function unpublishedNote(source: SourceId): string {
  return `This data differs from that of ${archiveUrl(SOURCES[source])}, so it may not give the published figures.`;
}
