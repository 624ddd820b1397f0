import './javascript';
import type { JSX } from 'react';
import { useEditor } from '../workbench/prompt/use-editor';

const OPTIONS = {
  tabSize: 2,
  wrappingIndent: 'indent',
  matchBrackets: 'near',
  autoClosingBrackets: 'languageDefined',
  autoClosingQuotes: 'languageDefined',
} as const;

export function CodeEditor({ text, onChange }: { text: string; onChange(text: string): void }): JSX.Element {
  const { host } = useEditor(
    { name: 'own-agent', language: 'javascript', label: "The agent's code", text, onChange },
    OPTIONS,
  );
  return <div ref={host} className="prompt-editor code-editor" />;
}
