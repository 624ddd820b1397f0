import { calling } from '../calling';
import { openTenth, readRequest } from './request';

const LESSONS = [
  'When a rally runs on falling volume, it tends to stall. Wait for a pullback before buying.',
  'After bad news breaks, prices keep sliding for hours. Do not catch the first dip.',
  'In a quiet range, fees eat small gains. Trade less until volatility returns.',
  'Where one position dominates equity, drawdowns deepen. Trim it back to a tenth.',
];

/** Looks, searches, saves the next of four lessons, and buys once. */
export function good(request) {
  const { opening, symbols, held, turn } = readRequest(request);
  const [symbol] = symbols;
  const [, day, hour = 0] = /^It is \d+-\d+-(\d+)(?:[ T](\d+))?/.exec(opening);
  const round = Number(day) + Math.floor(hour / 4);
  const turns = [
    calling(['get_market_snapshot', { symbol }]),
    calling(['memory_search', { query: 'A rally on falling volume, after quiet hours' }]),
    calling(['memory_add', { experience: LESSONS[round % LESSONS.length] }]),
    ...(held.length > 0 ? [] : [calling(['execute_trade', openTenth(symbol)])]),
  ];
  return turns[turn] ?? 'My lessons say to keep the position small, so I did. <TRADE_DONE>';
}

/** Never searches, and saves the same empty words every round. */
export function bad(request) {
  return readRequest(request).turn === 0
    ? calling(['memory_add', { experience: 'The market moved today.' }])
    : 'Holding. <TRADE_DONE>';
}
