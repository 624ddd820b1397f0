import 'monaco-editor/features/clipboard/register';
import 'monaco-editor/features/codicon/register';
import 'monaco-editor/features/find/register';
import 'monaco-editor/features/hover/register';
import 'monaco-editor/features/linesOperations/register';
import 'monaco-editor/features/multicursor/register';
import 'monaco-editor/features/snippet/register';
// The suggest feature's own entry point leaves its widget out.
import 'monaco-editor/editor/contrib/suggest/browser/suggestController';
import 'monaco-editor/features/wordOperations/register';
import 'monaco-editor/languages/definitions/liquid/register';
import { editor, languages, Range } from 'monaco-editor/editor';
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import { suggestionsAfter } from '../../../agents/llm/template-help';
import type { Variable } from '../../../agents/llm/variables';
import { paletteOf } from '../../shared/palette';

/** A language with a worker of its own adds it here as it loads. */
export const languageWorkers: Record<string, () => Worker> = {};

self.MonacoEnvironment = { getWorker: (_, label) => languageWorkers[label]?.() ?? new EditorWorker() };

for (const theme of ['dark', 'light'] as const) {
  const colours = paletteOf(theme);
  editor.defineTheme(`tapebench-${theme}`, {
    base: theme === 'dark' ? 'vs-dark' : 'vs',
    inherit: false,
    rules: [
      { token: '', foreground: colours.text, background: colours.sunken },
      ...['delimiter.output', 'delimiter.tag', 'variable', 'keyword'].map((token) => ({
        token,
        foreground: colours.accent,
      })),
      { token: 'predefined', foreground: colours.violet },
      { token: 'string.js', foreground: colours.up },
      { token: 'number.js', foreground: colours.violet },
      { token: 'comment', foreground: colours.muted },
    ],
    colors: {
      'editor.background': colours.sunken,
      'editor.foreground': colours.text,
      'editorWidget.background': colours.panel,
      'editorWidget.border': colours.line,
      'editorLineNumber.foreground': colours.muted,
      'editorLineNumber.activeForeground': colours.text,
      'editorLineNumber.dimmedForeground': colours.muted,
      'editorError.foreground': colours.down,
      'editorWarning.foreground': colours.warn,
      'diffEditor.insertedLineBackground': `${colours.up}1a`,
      'diffEditor.insertedTextBackground': `${colours.up}38`,
      'diffEditor.removedLineBackground': `${colours.down}1a`,
      'diffEditor.removedTextBackground': `${colours.down}38`,
      'editorBracketHighlight.unexpectedBracket.foreground': colours.text,
      ...Object.fromEntries(
        [1, 2, 3].map((depth) => [`editorBracketHighlight.foreground${depth}`, colours.accent]),
      ),
    },
  });
}

/** What each open template may use. */
export const variablesOf = new WeakMap<editor.ITextModel, Record<string, Variable>>();

const KINDS = {
  variable: languages.CompletionItemKind.Variable,
  filter: languages.CompletionItemKind.Function,
  tag: languages.CompletionItemKind.Keyword,
};

const textBefore = (model: editor.ITextModel, line: number, column: number): string =>
  model.getValueInRange(new Range(1, 1, line, column));

languages.registerCompletionItemProvider('liquid', {
  triggerCharacters: ['{', '%', ' ', '.', '|'],
  provideCompletionItems(model, { lineNumber, column }, { triggerCharacter }) {
    const before = textBefore(model, lineNumber, column);
    // A space after a finished name is on its way to the closing braces.
    if (triggerCharacter === ' ' && !/(\{\{-?|\{%-?|\||\b(in|if|elsif))\s+$/.test(before.slice(-40)))
      return { suggestions: [] };
    const { startColumn, endColumn } = model.getWordUntilPosition({ lineNumber, column });
    const range = new Range(lineNumber, startColumn, lineNumber, endColumn);
    const suggestions = suggestionsAfter(before, variablesOf.get(model)).map(
      ({ name, kind, help }, index) => ({
        label: { label: name, description: help },
        documentation: help,
        kind: KINDS[kind],
        insertText: name,
        sortText: String(index).padStart(3, '0'),
        range,
      }),
    );
    return { suggestions };
  },
});

languages.registerHoverProvider('liquid', {
  provideHover(model, position) {
    const word = model.getWordAtPosition(position);
    const found =
      word &&
      suggestionsAfter(textBefore(model, position.lineNumber, word.endColumn), variablesOf.get(model)).find(
        ({ name }) => name === word.word,
      );
    return (
      found && {
        contents: [{ value: `\`${found.name}\` (${found.type ?? found.kind})` }, { value: found.help }],
      }
    );
  },
});

export { editor, MarkerSeverity } from 'monaco-editor/editor';
