import { type PlotOptions, rect, ruleY, text } from '@observablehq/plot';
import { levelsFor, takenFromLevels } from '../../exchange/sweep';
import type { BenchReport } from '../../lab/bench';
import { priceText } from '../../text';
import { sizeText } from '../shared/format';
import type { Canvas } from '../shared/plot';

/** Of the side that the order leaves alone. */
const OTHER_LEVELS = 2;

interface Rung {
  /** Rows above the quote. */
  row: number;
  name: string;
  /** As shares of the widest bar. */
  whole: number;
  left: number;
  label: string;
  colour: string;
}

/** The book as a trader's ladder, once `taken` has traded. */
export function drawLadder(report: BenchReport, taken: number, { colours, em }: Canvas): PlotOptions {
  const { book, side, quote, order } = report;
  const up = side === 'buy' ? 1 : -1;
  const met = book ? levelsFor(book, side) : [];
  const other = book ? levelsFor(book, side === 'buy' ? 'sell' : 'buy').slice(0, OTHER_LEVELS) : [];
  const widest = Math.max(...[...met, ...other].map(({ size }) => size));
  const gone = takenFromLevels(met, 0, taken);
  const [far, near] = side === 'buy' ? ['Ask', 'Bid'] : ['Bid', 'Ask'];
  const count = (size: number): string =>
    book?.endless
      ? 'no end'
      : sizeText(Number.isInteger(report.quantity) && size > 100 ? Math.round(size) : size);
  const past = Math.max(0, taken - met.reduce((sum, { size }) => sum + size, 0));
  const rungs: Rung[] = [
    ...met.map(({ price, size }, level) => {
      const left = book?.endless ? size : size - gone[level];
      return {
        row: up * (level + 1),
        name: `${far} ${priceText(price)}`,
        whole: size / widest,
        left: left / widest,
        label: left < size * 1e-9 ? 'taken' : count(left),
        colour: level === 0 ? colours.violet : colours.warn,
      };
    }),
    ...other.map(({ price, size }, level) => ({
      row: -up * (level + 1),
      name: `${near} ${priceText(price)}`,
      whole: size / widest,
      left: size / widest,
      label: count(size),
      colour: colours.muted,
    })),
  ];
  if (book && !book.endless) {
    rungs.push({
      row: up * (met.length + 1),
      name: 'Past the book',
      whole: 0,
      left: order.pastBook > 0 ? past / order.pastBook : 0,
      label: order.pastBook > 0 && past > 0 ? count(past) : 'not reached',
      colour: colours.down,
    });
  }
  const rows = [0, ...rungs.map(({ row }) => row)];
  const bar = { x1: 0, y1: ({ row }: Rung) => row - 0.38, y2: ({ row }: Rung) => row + 0.38, r: 2 };
  const name = { x: 0, dx: -0.6 * em, textAnchor: 'end' } as const;
  return {
    margin: 8,
    marginLeft: 8.4 * em,
    marginRight: 8 * em,
    x: { axis: null, domain: [0, 1] },
    y: { axis: null, domain: [Math.min(...rows) - 0.5, Math.max(...rows) + 0.5] },
    color: { type: 'identity' },
    marks: [
      rect(rungs, { ...bar, x2: 'whole', stroke: 'colour', strokeOpacity: 0.55, strokeDasharray: '3 3' }),
      rect(rungs, { ...bar, x2: 'left', fill: 'colour' }),
      text(rungs, {
        ...name,
        y: 'row',
        text: 'name',
        fill: ({ row }: Rung) => (row * up > 0 ? colours.text : colours.muted),
      }),
      text(rungs, {
        x: ({ whole, left }: Rung) => Math.max(whole, left),
        y: 'row',
        text: 'label',
        dx: 0.5 * em,
        textAnchor: 'start',
      }),
      ruleY([0], { stroke: colours.muted, strokeDasharray: '2 4' }),
      text([`Quote ${priceText(quote)}`], { ...name, y: 0, fill: colours.text, fontWeight: 600 }),
    ],
  };
}
