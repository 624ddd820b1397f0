import type { Recording } from '../../../market/recording';
import { z } from '../../../schema';
import type { Archive } from '../archive';
import { labelSchema, latestAt, startOf } from './labels';
import type { Entry } from './ledger';
import type { Market } from './markets';

const message = z.object({ role: z.string(), content: z.string().nullable() });
const lineSchema = z.object({
  timestamp: z.string().optional(),
  new_messages: z.union([z.array(message), message], { error: 'expected messages with a role and content' }),
});

/** Windows cannot store colons in a name, so anything may stand for them, or nothing. */
const LOG_FOLDER =
  /\/log\/(\d{4}-\d\d-\d\d)(?:(?:%20|\D)(\d\d)(?:%3A|\D)*(\d\d)(?:%3A|\D)*(\d\d))?\/log\.jsonl$/i;

interface Attempt {
  prompt: string;
  answers: string[];
  /** The date on the authors' own clock, where the log has it. */
  ranOn?: string;
}

/** One turn of the agent, however often it was started. */
export interface Step {
  date: string;
  /** The bars that it belongs to: several if it was one step for a whole day of hourly bars. */
  times: number[];
  isWholeDay: boolean;
  attempts: Attempt[];
}

function readAttempts(archive: Archive, path: string): Attempt[] {
  const attempts: Attempt[] = [];
  for (const { timestamp, new_messages } of archive.jsonLines(path, lineSchema)) {
    for (const { role, content } of [new_messages].flat()) {
      const isPrompt = role === 'user' && !content?.startsWith('Tool results:');
      if (isPrompt || attempts.length === 0)
        attempts.push({ prompt: (isPrompt && content) || '', answers: [], ranOn: timestamp?.slice(0, 10) });
      if (role === 'assistant' && content?.trim()) attempts[attempts.length - 1].answers.push(content);
    }
  }
  return attempts;
}

export function readSteps(
  archive: Archive,
  folder: string,
  market: Market,
  times: Float64Array,
  entries: Entry[],
): Step[] {
  const barOf = (label: string): number | undefined => times[latestAt(times, startOf(market, label))];
  const steps = new Map<string, Step>();
  for (const path of archive.list(`${folder}/log/`)) {
    const [, date, ...clock] = LOG_FOLDER.exec(path) ?? [];
    const label = clock[0] ? `${date} ${clock.join(':')}` : date;
    if (!labelSchema.safeParse(label).success) continue;

    const attempts = readAttempts(archive, path);
    // On the last daily day some logs are hourly already, and only the prompt tells which.
    const isDaily = ({ prompt }: Attempt): boolean =>
      date < (market.hourlyFrom ?? '') && !/\d\d:\d\d:\d\d/.test(prompt);
    for (const isWholeDay of [true, false]) {
      const own = attempts.filter((attempt) => isDaily(attempt) === isWholeDay);
      const key = isWholeDay ? date : label;
      const time = barOf(isWholeDay ? `${date} 15:00:00` : label);
      // A day's step may have been copied into a second folder.
      if (own.length === 0 || time === undefined || steps.has(key)) continue;
      const traded = entries.filter((entry) => isWholeDay && entry.trade && entry.date === date);
      const bars = traded.length > 0 ? [...new Set(traded.map((entry) => entry.time))] : [time];
      steps.set(key, { date, times: bars, isWholeDay, attempts: own });
    }
  }
  return [...steps.values()];
}

export function textOf({ attempts }: Step): string {
  return attempts.flatMap(({ answers }) => answers).join('\n\n');
}

/** One text for each bar that has any. */
export function reasoningOf(steps: Step[]): Recording['reasoning'] {
  const byBar = new Map<number, string[]>();
  for (const step of steps.filter(textOf))
    for (const time of step.times) byBar.set(time, [...(byBar.get(time) ?? []), textOf(step)]);
  return [...byBar]
    .map(([time, texts]) => ({ time, text: texts.join('\n\n') }))
    .sort((a, b) => a.time - b.time);
}
