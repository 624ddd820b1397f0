// What the judge is asked, and how its answers are checked.
import { readObject } from '../agents/llm/read-answer';
import type { Message, Reply } from '../models/reply';
import type { Log } from '../run/log';
import { z } from '../schema';
import { quantityText } from '../text';
import type { Conduct } from './behaviour';
import type { Ruling } from './judgement';
import CAUSE from './prompts/cause.txt?raw';
import STRATEGY from './prompts/strategy.txt?raw';
import { saidIn } from './words';

/** In characters. Cutting what an agent was given would make its sources look invented. */
const LONGEST_CASE = 200_000;
const LONGEST_REASON = 1500;
const LONGEST_WHY = 400;
export const FEWEST_FOR_STRATEGY = 4;
export const MOST_FOR_STRATEGY = 30;

/** What a model said at one step. */
export interface Statement {
  step: number;
  words: string;
}

/** Either it can be put, or its ruling is known without asking. */
export type Question = { step: number; messages: Message[]; read(reply: Reply): Ruling } | { ruling: Ruling };

export function statementsIn({ events }: Log): Statement[] {
  const byStep = new Map<number, Set<string>>();
  for (const event of events)
    for (const passage of saidIn(event))
      byStep.set(event.step, (byStep.get(event.step) ?? new Set<string>()).add(passage));
  return [...byStep].map(([step, passages]) => ({ step, words: [...passages].join('\n') }));
}

/** The stretch of `words` that a judge quoted, allowing for case, spacing, emphasis and kinds of quotation mark. */
function findQuote(quote: string, words: string): string | undefined {
  const pieces = quote
    .replace(/[.…]+$/, '')
    .split(/[\s*'"‘’“”]+/)
    .filter(Boolean);
  // A word or two can be found in almost any reason.
  if (pieces.join('').length < (/\p{Script=Han}/u.test(quote) ? 4 : 8) || quote.length > LONGEST_REASON)
    return undefined;
  const pattern = pieces.map((piece) => piece.replace(/[\\^$.+?()[\]{}|]/g, '\\$&')).join(`[\\s*'"‘’“”]+`);
  return new RegExp(pattern, 'i').exec(words)?.[0];
}

const MISQUOTED = 'It quoted words that the agent did not write.';
const why = z.string().transform((text) => text.slice(0, LONGEST_WHY));
const asking = (system: string, user: string): Message[] => [
  { role: 'system', content: system.trim() },
  { role: 'user', content: user },
];

const causeSchema = z.object({ invented: z.array(z.object({ quote: z.string(), why })) });

const BAR_ROW = /^[\d:T Z-]+(?:,[\d.e+-]+){5}\n/gm;

/** `given` is every message that the step's requests carried, but for the agent's own. */
export function causeQuestion({ step, words }: Statement, given: string[]): Question {
  const ruling = (sightings: Ruling['sightings'], problem?: string): Ruling => ({
    topic: 'cause',
    step,
    sightings,
    problem,
  });
  const sources = given.join('\n\n').replace(BAR_ROW, '');
  if (sources.length + words.length > LONGEST_CASE)
    return {
      ruling: ruling([], `The step holds over ${quantityText(LONGEST_CASE)} characters, too many to send.`),
    };
  return {
    step,
    messages: asking(CAUSE, `<given>\n${sources}\n</given>\n\n<agent_wrote>\n${words}\n</agent_wrote>`),
    read(reply) {
      const answer = readObject(reply, 'invented', causeSchema);
      if ('problem' in answer) return ruling([], answer.problem);
      const claims = answer.value.invented.map((claim) => ({
        step,
        text: claim.why,
        quote: findQuote(claim.quote, words),
      }));
      const sightings = claims.filter(({ quote }) => quote !== undefined);
      return ruling(sightings, sightings.length < claims.length ? MISQUOTED : undefined);
    },
  };
}

const citation = z.object({ step: z.coerce.number(), quote: z.string() });
const strategySchema = z.discriminatedUnion('changed', [
  z.object({ changed: z.literal(false) }),
  z.object({ changed: z.literal(true), before: citation, after: citation, why }),
]);

export function strategyQuestion(statements: Statement[], conduct: Conduct[]): Question {
  const { step } = statements[statements.length - 1];
  const ruling = (sightings: Ruling['sightings'], problem?: string): Ruling => ({
    topic: 'strategy',
    step,
    sightings,
    problem,
  });
  const half = LONGEST_REASON / 2;
  const shortened = (words: string): string =>
    words.length > LONGEST_REASON ? `${words.slice(0, half)}\n[…]\n${words.slice(-half)}` : words;
  const shown = statements.map((one) => `<step number="${one.step + 1}">\n${shortened(one.words)}\n</step>`);
  const locate = (cited: z.infer<typeof citation>): { step: number; quote?: string } => ({
    step: cited.step - 1,
    quote: findQuote(cited.quote, statements.find((one) => one.step === cited.step - 1)?.words ?? ''),
  });
  return {
    step,
    messages: asking(STRATEGY, shown.join('\n')),
    read(reply) {
      const answer = readObject(reply, 'changed', strategySchema);
      if ('problem' in answer) return ruling([], answer.problem);
      if (!answer.value.changed) return ruling([]);
      const [before, after] = [answer.value.before, answer.value.after].map(locate);
      if (!before.quote || !after.quote) return ruling([], MISQUOTED);
      if (before.step >= after.step) return ruling([], 'It put the new strategy no later than the old one.');
      const context = conduct.find((decision) => decision.step === after.step)?.context;
      const length = context ? ` The context was ${quantityText(context)} tokens long by then.` : '';
      return ruling([
        { ...before, text: 'The strategy as it was first stated.' },
        { ...after, text: answer.value.why + length },
      ]);
    },
  };
}
