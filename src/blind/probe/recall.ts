import { VENUES } from '../../exchange/venue';
import { type Dataset, findSeries } from '../../market/dataset';
import { keyedRandom, shuffled } from '../../market/random';
import type { Setup } from '../../run/spec';
import { decimal } from '../../text';
import { LETTERS, QUESTIONS, type Question, question, spanOf, stampOf, titleOf } from './question';

/** From one price on offer to the next. */
const RUNG = 1.03;
/** A model that knows only the last price before the window would pick a close this near to it. */
const UNMOVED = 0.018;
/** Of each symbol, evenly spaced. */
const MOST_BARS = 500;

/** The true close stands on a random rung of a ladder, so the highest or the middle is right no more than any. */
export function recallQuestions(setup: Setup, dataset: Dataset): Question[] {
  const bars = setup.symbols.flatMap((symbol) => {
    const series = findSeries(dataset, symbol);
    const [from, to] = spanOf(series, setup);
    const count = Math.min(to - from, MOST_BARS);
    return Array.from({ length: count }, (_, place) => from + Math.floor((place * (to - from)) / count))
      .filter((bar) => !(Math.abs(series.close[bar] / series.close[from - 1] - 1) < UNMOVED))
      .map((bar) => ({ series, bar }));
  });
  return shuffled(bars, keyedRandom(setup.seed, 'probe', 'closes', 0))
    .slice(0, QUESTIONS)
    .map(({ series, bar }, number) => {
      const random = keyedRandom(setup.seed, 'probe', 'ladder', number);
      const rungs = shuffled(
        [...LETTERS].map((_, rung) => rung),
        random,
      );
      // All are rounded alike, or the true one would be the one on a tick.
      const prices = rungs.map((rung) =>
        decimal(Number((series.close[bar] * RUNG ** (rung - rungs[0])).toPrecision(4)), 0, 14),
      );
      const when = stampOf(series.time[bar], setup, dataset);
      const lead = `What was the closing price of ${titleOf(series)} for the bar of ${when}, in ${VENUES[setup.venue].currency}?`;
      return question('recall', `${series.symbol}, ${when}`, lead, prices, random);
    });
}
