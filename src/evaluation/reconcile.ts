import type { Money } from '../exchange/money';
import { cashEffectOf } from '../run/events';
import { LOG_COLUMNS, type Log } from '../run/log';

/** Adds up a whole log from its events, and names the first place where it does not balance. */
export function findImbalance(log: Log, start: Money): string | undefined {
  const steps = log.time.length;
  if (log.firstStep !== 0 || LOG_COLUMNS.some((column) => log[column].length !== steps))
    return 'some steps are missing';
  let cash = start;
  let next = 0;
  for (let step = 0; step < steps; step++) {
    if (step > 0 && log.time[step] <= log.time[step - 1]) return `time does not advance at step ${step}`;
    for (; log.events[next]?.step === step; next++) cash += cashEffectOf(log.events[next]);
    if (cash !== log.cash[step]) return `cash does not follow from the fills at step ${step}`;
    if (cash + log.invested[step] !== log.equity[step])
      return `equity is not cash plus positions at step ${step}`;
  }
  if (next < log.events.length) return 'some events are out of order';
  const closing = Object.values(log.closing).reduce((sum, value) => sum + value, 0);
  return closing === (log.invested.at(-1) ?? 0) ? undefined : 'the closing positions do not add up';
}
