import { VENUES } from '../exchange/venue';
import type { Dataset, Series } from '../market/dataset';
import { inSession } from '../market/hours';
import { DAY_MS, isoDate } from '../market/time';
import type { Choices } from './options';
import { type Report, someOf } from './report';

const SAMPLED_BARS = 5000;

type Market = Pick<Dataset, 'series' | 'times' | 'calendar' | 'news'>;

/** Says what a user should know before trusting a result on this data. */
export function addNotes({ series, times, calendar, news }: Market, choices: Choices, report: Report): void {
  const silent = series.filter(({ volume }) => volume.every((shares) => shares === 0));
  if (silent.length > 0)
    report.note(
      `There is no volume for ${someOf(silent.map(({ symbol }) => symbol))}, so the order book is modelled on the venue's usual liquidity.`,
    );

  // A thinly traded symbol may miss the first or last few bars of a day.
  const late = series.filter(({ time }) => time[0] - times[0] >= DAY_MS);
  if (late.length > 0)
    report.notes.add(
      `Some symbols start after the data does: ${someOf(late.map(({ symbol, time }) => `${symbol} on ${isoDate(time[0])}`))}. Buy and hold leaves out one that starts much later than the run.`,
    );

  const end = times[times.length - 1];
  const lastOf = ({ time }: Series): number => time[time.length - 1];
  const early = series.filter((one) => end - lastOf(one) >= DAY_MS);
  if (early.length > 0)
    report.notes.add(
      `Some symbols end before the data does: ${someOf(early.map((one) => `${one.symbol} on ${isoDate(lastOf(one))}`))}.`,
    );
  else if (series.length > 1)
    report.notes.add(
      'Every symbol trades to the end. If they were picked with hindsight, they are survivors and flatter any result.',
    );

  if (news.length > 0 && news[0].time > end)
    report.warn('All the news is later than the last bar, so no agent will read it.');

  if (calendar.barMs >= DAY_MS) return;
  const venue = VENUES[choices.venue];
  const sample = times.subarray(0, SAMPLED_BARS);
  if (sample.filter((time) => !inSession(venue, time, calendar.barMs)).length > sample.length / 4)
    report.warn(
      `Many bars lie outside the regular hours of ${venue.name}. Times without a zone were read as ${choices.timeZone}; check the time zone and the venue.`,
    );
}
