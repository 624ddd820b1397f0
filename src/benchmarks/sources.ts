/** A published benchmark's repository, at the commit whose data we read. */
export interface Source {
  name: string;
  paper: string;
  repository: string;
  commit: string;
  licence: string;
}

export const SOURCES = {
  stockbench: {
    name: 'StockBench',
    paper: 'arXiv 2510.02209',
    repository: 'ChenYXxxx/stockbench',
    commit: 'f5a11b3e7e89095be039adc6dee0b09d5b55d732',
    licence: 'Apache-2.0',
  },
  'ai-trader': {
    name: 'AI-Trader',
    paper: 'arXiv 2512.10971',
    repository: 'HKUDS/AI-Trader',
    commit: 'c8b24a00b106279ec17f434421b8978e0b5e341d',
    licence: 'MIT',
  },
  investorbench: {
    name: 'InvestorBench',
    paper: 'arXiv 2412.18174',
    repository: 'felis33/INVESTOR-BENCH',
    commit: '87e0f7bc83baf7d89fbdc1a51f92458f8d4ee11a',
    licence: 'MIT',
  },
} satisfies Record<string, Source>;
export type SourceId = keyof typeof SOURCES;

export function archiveUrl({ repository, commit }: Source, host = 'https://github.com'): string {
  return `${host}/${repository}/archive/${commit}.zip`;
}

/** A dataset's id starts with that of the archive that it comes from. */
export function sourceOf(datasetId: string): Source | undefined {
  return Object.entries(SOURCES).find(([id]) => datasetId === id || datasetId.startsWith(`${id}-`))?.[1];
}

export function howToGet(source: Source): string {
  return `This site was built without ${source.name}'s data. Download ${archiveUrl(source)} and drop it on the Data screen.`;
}
