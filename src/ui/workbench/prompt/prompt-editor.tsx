import { useQuery } from '@tanstack/react-query';
import { type JSX, useEffect, useEffectEvent, useRef, useState } from 'react';
import { engine } from '../../../api/worker';
import { BENCHMARKS } from '../../../benchmarks/catalogue';
import type { CacheBreaker } from '../../../prompts/cache';
import type { BenchmarkId } from '../../../run/spec';
import { useSettled } from '../../shared/queries';
import { useTheme } from '../../shared/view';
import { newModel, OPTIONS } from './editor-options';
import { editor, MarkerSeverity, variablesOf } from './monaco';

/** One for each prompt, kept for the visit, so that undo survives a change of tab. */
const models = new Map<string, editor.ITextModel>();

interface PromptEditorProps {
  name: string;
  benchmark: BenchmarkId;
  label: string;
  text: string;
  /** Underlined as warnings. */
  breakers?: CacheBreaker[];
  onChange(text: string): void;
}

export function PromptEditor({
  name,
  benchmark,
  label,
  text,
  breakers,
  onChange,
}: PromptEditorProps): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<editor.IStandaloneCodeEditor>();
  const theme = useTheme();
  // Text that came from outside must not be sent back: it could overwrite what another tab has typed since.
  const syncing = useRef(false);
  const report = useEffectEvent((typed: string) => syncing.current || onChange(typed));

  useEffect(() => editor.setTheme(`tapebench-${theme}`), [theme]);

  useEffect(() => {
    const created = editor.create(host.current as HTMLElement, { ...OPTIONS, model: null });
    created.onDidChangeModelContent(() => report(created.getValue()));
    // A notice that comes in above or below must not hide the line that is being typed.
    created.onDidLayoutChange(
      () =>
        created.hasTextFocus() &&
        created.revealPosition(created.getPosition() ?? { lineNumber: 1, column: 1 }),
    );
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

  useEffect(() => {
    const model = view?.getModel();
    const markers = (breakers ?? []).map(({ name, line, column }) => ({
      ...{ startLineNumber: line, startColumn: column, endLineNumber: line, endColumn: column + name.length },
      message: 'It changes from step to step, so the provider can cache nothing after it.',
      severity: MarkerSeverity.Warning,
    }));
    if (model) editor.setModelMarkers(model, 'cache', markers);
  }, [view, breakers]);

  return <div ref={host} className="prompt-editor" />;
}
