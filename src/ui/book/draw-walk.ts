import { areaY, dot, line, type PlotOptions, rect, ruleY, text } from '@observablehq/plot';
import { levelsFor } from '../../exchange/sweep';
import { VENUES } from '../../exchange/venue';
import type { BenchReport } from '../../lab/bench';
import type { Execution } from '../../lab/bench-plans';
import { priceText } from '../../text';
import { compactText } from '../shared/format';
import type { Canvas } from '../shared/plot';

const CURVE_POINTS = 48;

type Point = [quantity: number, price: number];

/** The price of each next share, up to `end`: the book's steps, and the curve past them. */
function offerUpTo({ book, side, quote }: BenchReport, end: number): { steps: Point[]; curve: Point[] } {
  const levels = book ? levelsFor(book, side) : [{ price: quote, size: end }];
  const steps: Point[] = [];
  let start = 0;
  for (const { price, size } of levels) {
    const stop = book?.endless ? end : Math.min(start + size, end);
    if (start < end) steps.push([start, price], [stop, price]);
    start = stop;
  }
  const slope = (side === 'buy' ? 1 : -1) * (book?.impactSlope ?? 0);
  const curve = Array.from({ length: end > start ? CURVE_POINTS + 1 : 0 }, (_, point): Point => {
    const root = (Math.sqrt(end - start) * point) / CURVE_POINTS;
    return [start + root * root, levels[levels.length - 1].price + slope * root];
  });
  return { steps, curve };
}

/** Price against quantity. The area between the quote and the offer is what the order pays, before fees. */
export function drawWalk(report: BenchReport, taken: number, frame: Execution, canvas: Canvas): PlotOptions {
  const { colours, em, width } = canvas;
  const { book, side, quote, order, frames, limitPrice } = report;
  const levels = book ? levelsFor(book, side) : [];
  const shown = book?.endless ? 0 : levels.reduce((sum, { size }) => sum + size, 0);
  const end = Math.max(order.filled * 1.04, shown * 1.15) || report.quantity;
  const offer = offerUpTo(report, end);
  const paid = offerUpTo(report, taken);
  const touch = levels[0]?.price ?? quote;
  const last = levels.at(-1)?.price ?? quote;
  const averages = frames.filter(({ filled }) => filled > 0 && filled <= taken);
  const beside = { frameAnchor: 'right', textAnchor: 'start', dx: 0.5 * em } as const;
  const away = (side === 'buy' ? -1 : 1) * em;
  const area = { x: '0', y2: '1', fillOpacity: 0.55 };
  const marker = frame.averagePrice === null ? [] : [frame];
  const along = { x: 'filled', y: 'averagePrice' };
  const limit = order.kind === 'limit' ? [limitPrice] : [];
  return {
    marginTop: 1.6 * em,
    marginRight: 4 * em,
    marginBottom: 3.2 * em,
    marginLeft: (priceText(touch).length * 0.6 + 1.6) * em,
    x: {
      domain: [0, end],
      label: `${VENUES[report.venue].unit === 'coin' ? 'Coins' : 'Shares'} traded`,
      labelAnchor: 'center',
      labelArrow: false,
      tickSize: 0,
      ticks: width / em / 9,
      tickFormat: compactText,
    },
    y: { label: null, grid: true, tickSize: 0, ticks: 5, tickFormat: priceText },
    marks: [
      rect([taken], { x1: 0, x2: taken, y1: quote, y2: touch, fill: colours.violet, fillOpacity: 0.55 }),
      areaY([...paid.steps, [taken, paid.steps.at(-1)?.[1] ?? touch]], {
        ...area,
        y1: touch,
        fill: colours.warn,
      }),
      areaY(paid.curve, { ...area, y1: last, fill: colours.down }),
      line([...offer.steps, ...offer.curve], { stroke: colours.muted, strokeWidth: 1.5 }),
      ruleY([quote], { stroke: colours.muted, strokeDasharray: '2 4' }),
      text(['Quote'], {
        ...beside,
        y: quote,
        dy: limit.length > 0 ? Math.sign(limitPrice - quote) * 0.4 * em : 0,
      }),
      ruleY(limit, { stroke: colours.teal, strokeDasharray: '6 4' }),
      text(limit, {
        ...beside,
        y: limitPrice,
        text: () => 'Limit',
        fill: colours.teal,
        dy: Math.sign(quote - limitPrice) * 0.4 * em,
      }),
      line(averages, { ...along, stroke: colours.text, strokeWidth: 2 }),
      dot(marker, { ...along, r: 0.38 * em, fill: colours.text }),
      text(marker, {
        ...along,
        text: ({ averagePrice }: Execution) => `Average ${priceText(averagePrice ?? quote)}`,
        textAnchor: frame.filled > end / 3 ? 'end' : 'start',
        dy: 1.1 * away,
        fill: colours.text,
        stroke: colours.panel,
        fontWeight: 600,
      }),
    ],
  };
}
