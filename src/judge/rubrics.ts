import { hashText } from '../models/tape';
import { z } from '../schema';
import audit from './rubrics/audit.txt?raw';
import entries from './rubrics/entries.txt?raw';
import searches from './rubrics/searches.txt?raw';
import tools from './rubrics/tools.txt?raw';
import { TOPIC_IDS, type Topic } from './topics';

export const LONGEST_RUBRIC = 20_000;

export const rubricSchema = z.strictObject({
  name: z.string().trim().min(1).max(60).default('own'),
  text: z.string().trim().min(1, 'a rubric needs some words').max(LONGEST_RUBRIC),
});
export type Rubric = z.infer<typeof rubricSchema>;

/** A topic that is left out gets the built-in rubric. */
export const rubricsSchema = z.partialRecord(z.enum(TOPIC_IDS), rubricSchema).default({});
export type RubricsInput = z.input<typeof rubricsSchema>;

const TEXTS: Record<Topic, string> = { tools, entries, searches, audit };

export const builtInRubric = (topic: Topic): Rubric => ({ name: 'built-in', text: TEXTS[topic].trim() });

/** A rubric is its words, whatever it is called. */
export const rubricId = ({ text }: Rubric): string => hashText(text).slice(0, 8);

export const rubricLabel = (rubric: Rubric): string => `${rubric.name} #${rubricId(rubric)}`;
