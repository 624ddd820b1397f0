import { schemaError, type Verdict } from '../../agents/llm/consultation';
import { readObject } from '../../agents/llm/read-answer';
import { lowerCase, problem, unquoted } from '../../agents/order-format';
import type { Reply } from '../../models/reply';
import { z } from '../../schema';
import { LAYERS, type Memory } from './memory';

export const POSITIONS = { buy: 1, sell: -1, hold: 0 };

export interface Answer {
  /** Absent in the warm-up. */
  decision?: keyof typeof POSITIONS;
  reason: string;
  cited: number[];
}

const ids = z.array(z.preprocess(unquoted, z.int(problem('an id'))), problem('a list of ids')).nullish();
const explanation = z.object({
  summary_reason: z.string(problem('a few sentences')).trim().min(1, 'it is empty'),
  short_memory_ids: ids,
  mid_memory_ids: ids,
  long_memory_ids: ids,
  reflection_memory_ids: ids,
});
const withDecision = explanation.extend({
  investment_decision: z.preprocess(lowerCase, z.enum(['buy', 'sell', 'hold'], problem('buy, sell or hold'))),
});

export function judgeAnswer(reply: Reply, shown: Memory[], deciding: boolean): Verdict<Answer> {
  const read = readObject<z.infer<typeof explanation> & { investment_decision?: Answer['decision'] }>(
    reply,
    deciding ? 'investment_decision' : 'summary_reason',
    deciding ? withDecision : explanation,
  );
  if ('problem' in read) return schemaError(read.problem);
  const { value } = read;
  const cited = [...new Set(LAYERS.flatMap((layer) => value[`${layer}_memory_ids`] ?? []))];
  const invented = cited.filter((id) => !shown.some((memory) => memory.id === id));
  if (invented.length > 0)
    return schemaError(`It cites ids that were not shown: ${invented.slice(0, 10).join(', ')}.`);
  return { value: { decision: value.investment_decision, reason: value.summary_reason, cited } };
}
