import type { NewsItem } from '../../../market/dataset';

const LONGEST = 160;
/** A space after a sentence, but not after an initial or a company's "Inc." */
const SENTENCE_END = /(?<=[.!?]["'”’)]?)(?<!\b(?:[a-z]|inc|corp|co|ltd|plc|mr|mrs|ms|dr|mt|st|jr|vs|no)\.) /i;

/** Cuts at a space, so that joining the two with a space restores the text. */
export function splitHeadline(text: string): Pick<NewsItem, 'headline' | 'summary'> {
  const lead = text.slice(0, LONGEST + 1);
  let cut = lead.search(SENTENCE_END);
  if (cut < 0 && text.length > LONGEST) cut = lead.includes(' ') ? lead.lastIndexOf(' ') : text.indexOf(' ');
  if (cut <= 0 || cut === text.length - 1) return { headline: text };
  return { headline: text.slice(0, cut), summary: text.slice(cut + 1) };
}
