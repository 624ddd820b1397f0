import type { Dataset } from '../../../market/dataset';
import type { Recording } from '../../../market/recording';
import type { Archive } from '../archive';
import { benchmarkDataset } from '../benchmark-dataset';
import { BACKGROUND_CHECKS } from './background';
import { ledgerLineOf, readLedger } from './ledger';
import { LEDGER_CHECKS } from './ledger-checks';
import { LOG_CHECKS } from './log-checks';
import { readSteps, reasoningOf } from './logs';
import { MARKETS, type Market } from './markets';
import { readIndex, readPrices } from './prices';

const LEDGER = '/position/position.jsonl';
const CHECKS = [...BACKGROUND_CHECKS, ...LEDGER_CHECKS, ...LOG_CHECKS];

function readRecording(archive: Archive, market: Market, prices: Dataset, name: string): Recording {
  const folder = `data/${market.runs}/${name}`;
  const model = name.replace(/-astock-hour$/, '');
  const entries = readLedger(archive, folder + LEDGER, market, prices);
  const steps = readSteps(archive, folder, market, prices.times, entries);
  const [opening, ...rest] = entries;
  return {
    model,
    start: rest[0].date,
    end: rest[rest.length - 1].date,
    cash: opening.cash,
    lines: rest.map(ledgerLineOf),
    reasoning: reasoningOf(steps),
    anomalies: CHECKS.flatMap((check) => check({ model, market, prices, entries, steps })).sort(
      (a, b) => (a.time ?? 0) - (b.time ?? 0),
    ),
  };
}

function convertMarket(archive: Archive, market: Market): Dataset {
  const { id, name, venue, calendar, notes, windows } = market;
  const prices = benchmarkDataset(
    'ai-trader',
    { id, name, venue, calendar, notes, windows },
    { series: readPrices(archive, market), index: readIndex(archive, market) },
  );
  const recordings = archive
    .list(`data/${market.runs}/`)
    .filter((path) => path.endsWith(LEDGER))
    .map((path) => readRecording(archive, market, prices, path.split('/')[2]));
  return { ...prices, recorded: recordings.map(({ model }) => model), recordings };
}

export function convertAiTrader(archive: Archive): Dataset[] {
  return MARKETS.map((market) => convertMarket(archive, market));
}
