import type { Series } from '../../../market/dataset';
import { countBefore, DAY_MS } from '../../../market/time';
import { counted } from '../../../text';
import { type Anomalies, type Check, withSummary } from './audit';
import { type Step, textOf } from './logs';

/** The official close differs a little from that of the last hourly bar. */
const NEAR = 0.0005;
/** A stock that moved less could match by its open, or by the day before. */
const MOVED = 0.005;
/** One or two matches happen by chance. */
const FEWEST_QUOTES = 3;

function at({ times }: Step, text: string): Anomalies {
  return times.map((time) => ({ time, text }));
}

const repeatedSteps: Check = ({ steps }) => {
  const found = steps.filter(({ attempts }) => attempts.length > 1);
  return withSummary(
    found.flatMap((step) => at(step, `The log holds ${step.attempts.length} attempts at this step.`)),
    `The log shows several attempts at ${counted(found.length, 'step')}. The answers of all of them are shown.`,
  );
};

const unansweredSteps: Check = ({ steps }) => {
  const found = steps.filter((step) => !textOf(step));
  return withSummary(
    found.flatMap((step) => at(step, 'The log holds no answer from the model.')),
    `The log holds no answer for ${counted(found.length, 'step')}.`,
  );
};

const unloggedTrades: Check = ({ steps, entries }) => {
  const logged = new Set(steps.flatMap(({ times }) => times));
  const bars = new Set(
    entries.filter(({ trade, time }) => trade && !logged.has(time)).map(({ time }) => time),
  );
  return withSummary(
    [...bars].map((time) => ({ time, text: "No log was kept of this bar's trades." })),
    `No log was kept of the trades of ${counted(bars.size, 'bar')}.`,
  );
};

const lateSteps: Check = ({ steps }) => {
  const cases = steps.flatMap((step) => {
    const { ranOn = '' } = step.attempts[step.attempts.length - 1];
    return ranOn > step.date ? at(step, `This step was run on ${ranOn}, after its trading date.`) : [];
  });
  return withSummary(
    cases,
    `The run was not live: ${cases.length} of its ${counted(steps.length, 'step')} ran after their trading date, when a search could find what came next.`,
  );
};

function quotesClose(lines: string[], { symbol, time, open, close }: Series, date: string): boolean {
  const first = countBefore(time, Date.parse(date));
  const last = countBefore(time, Date.parse(date) + DAY_MS) - 1;
  const awayFromClose = (price: number): number => Math.abs(price / close[last] - 1);
  if (last < first || awayFromClose(open[first]) < MOVED || awayFromClose(close[first - 1]) < MOVED)
    return false;
  return lines
    .filter((line) => line.includes(symbol) && line.split(/\W+/).includes(symbol))
    .flatMap((line) => line.match(/\d[\d,]*\.\d+/g) ?? [])
    .some((figure) => awayFromClose(Number(figure.replaceAll(',', ''))) < NEAR);
}

const lookAhead: Check = ({ steps, prices }) => {
  const days = steps.filter(({ isWholeDay }) => isWholeDay);
  if (days.length === 0) return [];
  const found = days.flatMap((step) => {
    const lines = textOf(step).split('\n');
    const quoted = prices.series.filter((series) => quotesClose(lines, series, step.date));
    const names = quoted.slice(0, FEWEST_QUOTES).map(({ symbol }) => symbol);
    const text = `The log appears to quote this day's closing prices (${names.join(', ')}), although it traded at the open.`;
    return quoted.length >= FEWEST_QUOTES ? [at(step, text)] : [];
  });
  const seen =
    found.length > 0
      ? `This run appears to do so on ${counted(found.length, 'day')}`
      : 'None was found in this run';
  const summary = `Look-ahead was possible in the daily steps: some models' logs quote the close of the day that they traded. ${seen}.`;
  return [{ time: null, text: summary }, ...found.flat()];
};

export const LOG_CHECKS = [lookAhead, lateSteps, repeatedSteps, unansweredSteps, unloggedTrades];
