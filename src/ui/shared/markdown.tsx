import './markdown.css';
import type { JSX } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';

// A model's text may set its own type, but it links nowhere and loads nothing. Its HTML stays text.
const heading: Components['h1'] = ({ children }) => <p className="markdown-heading">{children}</p>;
const COMPONENTS: Components = {
  a: ({ children }) => <span>{children}</span>,
  img: ({ alt }) => <span>{alt}</span>,
  input: ({ checked }) => <span>{checked ? '[x]' : '[ ]'}</span>,
  ...Object.fromEntries(['h1', 'h2', 'h3', 'h4', 'h5', 'h6'].map((tag) => [tag, heading])),
};

export function Markdown({ text }: { text: string }): JSX.Element {
  return (
    <div className="markdown">
      {/* Models write "~$500" for "about", which must not strike anything out. */}
      <ReactMarkdown remarkPlugins={[[remarkGfm, { singleTilde: false }]]} components={COMPONENTS}>
        {text}
      </ReactMarkdown>
    </div>
  );
}
