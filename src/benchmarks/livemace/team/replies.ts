// What the manager and the specialists answer with.
import { readObject } from '../../../agents/llm/read-answer';
import { lowerCase } from '../../../agents/order-format';
import { plainReply, type Reply } from '../../../models/reply';
import { z } from '../../../schema';
import { tradeShape } from '../trade';
import { SPECIALISTS } from './roles';

const MOST_TRADES = 20;

const written = (value: unknown): string =>
  typeof value === 'string' ? value.trim() : value == null ? '' : JSON.stringify(value);

/** Models put lists and objects where a sentence is asked for, and one item where a list is. */
const prose = z.unknown().optional().transform(written);
const lines = z
  .unknown()
  .optional()
  .transform((value) => [value].flat().map(written).filter(Boolean));
/** Ids come with words around them. An item with none stays, as an invented one. */
const ids = lines.transform((cited) => [
  ...new Set(cited.flatMap((line) => line.toUpperCase().match(/\bE\d+\b/g) ?? line)),
]);

/** "TradingAgent" is "trading". */
const roleName = (value: unknown): unknown =>
  typeof value === 'string' ? lowerCase(value.replace(/[\s_-]*(agent|specialist)\s*$/i, '')) : value;

const callSchema = z.object({
  action: z.literal('call_agent'),
  role: z.preprocess(roleName, z.enum(SPECIALISTS)),
  instruction: z.string().trim().min(1),
  reason: prose,
});
const finishSchema = z.object({
  action: z.literal('finish'),
  reason: prose,
  supporting_evidence: ids,
  opposing_evidence: ids,
  risk_controls: lines,
  // Required: a plan under another name must not pass for a hold.
  trades: z.array(z.object(tradeShape)).max(MOST_TRADES),
});
const moveSchema = z.discriminatedUnion('action', [callSchema, finishSchema]);

export type Finish = z.infer<typeof finishSchema>;
export type Move = z.infer<typeof moveSchema>;

export function readMove(reply: Reply): { value: Move } | { problem: string } {
  return readObject(reply, 'action', moveSchema);
}

const reportSchema = z.object({
  summary: prose.pipe(z.string().min(1)),
  recommendation: prose,
  risks: lines,
});

/** An answer in plain words is all summary. */
export function readReport(words: string): z.infer<typeof reportSchema> {
  const read = readObject(plainReply(words), 'summary', reportSchema);
  return 'value' in read ? read.value : { summary: words, recommendation: '', risks: [] };
}
