import { useQuery } from '@tanstack/react-query';
import { type JSX, useEffect, useEffectEvent, useRef, useState } from 'react';
import { engine } from '../../../api/worker';
import { BENCHMARKS } from '../../../benchmarks/catalogue';
import type { BenchmarkId } from '../../../run/spec';
import { useSettled } from '../../shared/queries';
import { useTheme } from '../../shared/view';
import { editor, MarkerSeverity, variablesOf } from './monaco';

const OPTIONS: editor.IStandaloneEditorConstructionOptions = {
  model: null,
  automaticLayout: true,
  fixedOverflowWidgets: true,
  fontFamily: '"JetBrains Mono Variable", monospace',
  fontSize: 12,
  lineHeight: 20,
  padding: { top: 10, bottom: 10 },
  wordWrap: 'on',
  wrappingIndent: 'none',
  lineNumbersMinChars: 3,
  lineDecorationsWidth: 8,
  folding: false,
  minimap: { enabled: false },
  overviewRulerLanes: 0,
  overviewRulerBorder: false,
  renderLineHighlight: 'none',
  scrollBeyondLastLine: false,
  scrollbar: { verticalScrollbarSize: 8, useShadows: false },
  guides: { indentation: false },
  matchBrackets: 'never',
  autoClosingQuotes: 'never',
  autoClosingBrackets: 'never',
  wordBasedSuggestions: 'off',
  unicodeHighlight: { ambiguousCharacters: false },
  tabFocusMode: true,
};

/** One for each prompt, kept for the visit, so that undo survives a change of tab. */
const models = new Map<string, editor.ITextModel>();

function newModel(text: string): editor.ITextModel {
  const model = editor.createModel(text, 'liquid');
  model.setEOL(editor.EndOfLineSequence.LF);
  return model;
}

interface PromptEditorProps {
  name: string;
  benchmark: BenchmarkId;
  label: string;
  text: string;
  onChange(text: string): void;
}

export function PromptEditor({ name, benchmark, label, text, onChange }: PromptEditorProps): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<editor.IStandaloneCodeEditor>();
  const theme = useTheme();
  // Text that came from outside must not be sent back: it could overwrite what another tab has typed since.
  const syncing = useRef(false);
  const report = useEffectEvent((typed: string) => syncing.current || onChange(typed));

  useEffect(() => editor.setTheme(`tapebench-${theme}`), [theme]);

  useEffect(() => {
    const created = editor.create(host.current as HTMLElement, OPTIONS);
    created.onDidChangeModelContent(() => report(created.getValue()));
    void document.fonts.load('12px "JetBrains Mono Variable"').then(editor.remeasureFonts, () => {});
    setView(created);
    return () => created.dispose();
  }, []);

  useEffect(() => {
    if (!view) return;
    const model = models.get(name) ?? newModel(text);
    models.set(name, model);
    variablesOf.set(model, BENCHMARKS[benchmark].scaffold.variables);
    if (view.getModel() !== model) view.setModel(model);
    view.updateOptions({ ariaLabel: label });
    if (model.getValue() === text) return;
    syncing.current = true;
    // An edit, not setValue, so that a reset or a loaded prompt can be undone.
    model.pushStackElement();
    model.pushEditOperations([], [{ range: model.getFullModelRange(), text }], () => null);
    syncing.current = false;
  }, [view, name, benchmark, label, text]);

  const checked = useSettled(text);
  const problems = useQuery({
    queryKey: ['template', benchmark, checked],
    queryFn: () => engine.checkTemplate(checked, benchmark),
    gcTime: 0,
  }).data;

  useEffect(() => {
    const model = view?.getModel();
    if (!model || !problems || checked !== text) return;
    const markers = problems.map(({ message, start, end }) => {
      const from = model.getPositionAt(start);
      const to = model.getPositionAt(end);
      const range = {
        startLineNumber: from.lineNumber,
        startColumn: from.column,
        endLineNumber: to.lineNumber,
        endColumn: to.column,
      };
      return { ...range, message, severity: MarkerSeverity.Error };
    });
    editor.setModelMarkers(model, 'tapebench', markers);
  }, [view, problems, checked, text]);

  return <div ref={host} className="prompt-editor" />;
}
