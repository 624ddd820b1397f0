import { createContext, Fragment, type JSX, use } from 'react';
import { ModelText } from '../shared/model-text';

/** The words that the findings of the step on view quote. */
export const Quotes = createContext<string[]>([]);

/** Plain text, with the quoted words highlighted. */
export function Quoted({ text = '' }: { text?: string }): JSX.Element {
  const spans = use(Quotes)
    .map((quote) => ({ start: text.indexOf(quote), length: quote.length }))
    .filter(({ start }) => start >= 0)
    .sort((a, b) => a.start - b.start);
  let end = 0;
  const pieces = spans.map(({ start, length }) => {
    // A rule and a judge may quote the same words.
    if (start + length <= end) return null;
    const [gap, from] = [text.slice(end, start), Math.max(start, end)];
    end = start + length;
    return (
      <Fragment key={end}>
        {gap}
        <mark className="quoted">{text.slice(from, end)}</mark>
      </Fragment>
    );
  });
  return (
    <>
      {pieces}
      {text.slice(end)}
    </>
  );
}

export const withoutEmphasis = (text: string): string => text.replaceAll('**', '');

/** A model's Markdown. A quote can cut across its layout, so the lines that hold one are left plain. */
export function QuotedMarkdown({ text }: { text: string }): JSX.Element {
  const quotes = use(Quotes).filter((quote) => text.includes(quote));
  if (quotes.length === 0) return <ModelText text={text} />;
  const start = text.lastIndexOf('\n', Math.min(...quotes.map((quote) => text.indexOf(quote)))) + 1;
  const end = `${text}\n`.indexOf(
    '\n',
    Math.max(...quotes.map((quote) => text.indexOf(quote) + quote.length)),
  );
  const laidOut = (part: string): JSX.Element | false => part.trim() !== '' && <ModelText text={part} />;
  return (
    <div className="stack">
      {laidOut(text.slice(0, start))}
      <p className="prose">
        <Quotes value={quotes.map(withoutEmphasis)}>
          <Quoted text={withoutEmphasis(text.slice(start, end))} />
        </Quotes>
      </p>
      {laidOut(text.slice(end))}
    </div>
  );
}
