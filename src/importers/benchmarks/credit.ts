import { SOURCES, type SourceId } from '../../benchmarks/sources';

const MAKERS: Record<SourceId, { authors: string; vendors: string }> = {
  stockbench: {
    authors: 'its authors',
    vendors: 'Prices and dividends from Polygon; news and share counts from Finnhub and Polygon',
  },
  'ai-trader': {
    authors: 'HKUDS',
    vendors: 'Prices from Alpha Vantage, Tushare and efinance',
  },
  investorbench: {
    authors: 'Haohang Li, Yupeng Cao, Yangyang Yu and their co-authors',
    vendors: 'Prices, news and filings from third parties',
  },
};

export interface Credit {
  source: string;
  licence: string;
}

export function creditOf(id: SourceId): Credit {
  const { name, paper, repository, commit, licence } = SOURCES[id];
  const { authors, vendors } = MAKERS[id];
  return {
    source: `${name} (${paper}), as published by ${authors} in ${repository} at ${commit.slice(0, 7)}. ${vendors}.`,
    licence: `${licence} repository. The market data belongs to its vendors, and comes with no stated right to pass it on.`,
  };
}
