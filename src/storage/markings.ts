import Dexie, { type Table } from 'dexie';
import { idOfAnswer, MARKING_VERSION, type Marking } from '../judge/marking';
import { rubricId } from '../judge/rubrics';
import type { TapeEntry, Texts } from '../models/tape';
import { db } from './database';
import { getRun } from './runs';

const PREFIX = 'process/';

/** A judge's request and reply, with the texts that it names. */
export type Answer = TapeEntry & { texts: Texts };
export type MarkingName = Pick<Marking, 'topic' | 'model' | 'rubric'>;

const reviews = (): Table<Marking & { runId: string; kind: string }, [string, string]> => db.table('reviews');

const kindOf = ({ topic, rubric, model }: MarkingName): string =>
  `${PREFIX}${topic}/${rubricId(rubric)}/${model}`;

export async function markingsOf(runId: string): Promise<Marking[]> {
  const rows = await reviews()
    .where(':id')
    .between([runId, PREFIX], [runId, `${PREFIX}\uffff`])
    .toArray();
  return rows
    .filter(({ version }) => version === MARKING_VERSION)
    .map(({ runId: _, kind: _kind, ...marking }) => marking);
}

/** Read and written in one go, since another tab may be judging the same run. */
export function changeMarking(
  runId: string,
  name: MarkingName,
  change: (earlier: Marking | undefined) => Marking,
): Promise<void> {
  return db.transaction('rw', ['runs', 'reviews'], async () => {
    // The run may have been deleted while its judge was thinking.
    await getRun(runId);
    const kind = kindOf(name);
    await reviews().put({ ...change(await reviews().get([runId, kind])), runId, kind });
  });
}

export function removeMarking(runId: string, name: MarkingName): Promise<void> {
  return reviews().delete([runId, kindOf(name)]);
}

export async function answersOf(runId: string, ids: string[]): Promise<Answer[]> {
  const wanted = new Set(ids);
  const rows = await db.answers
    .where(':id')
    .between([runId], [runId, Dexie.maxKey])
    .filter((row) => wanted.has(idOfAnswer(row)))
    .toArray();
  return rows.map(({ owner: _, ...answer }) => answer);
}
