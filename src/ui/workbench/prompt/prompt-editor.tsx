import { useQuery } from '@tanstack/react-query';
import { type JSX, useEffect } from 'react';
import { engine } from '../../../api/worker';
import { BENCHMARKS } from '../../../benchmarks/catalogue';
import type { CacheBreaker } from '../../../prompts/cache';
import type { BenchmarkId } from '../../../run/spec';
import { useSettled } from '../../shared/queries';
import { editor, MarkerSeverity, variablesOf } from './monaco';
import { useEditor } from './use-editor';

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
  const { host, view } = useEditor({ name, label, text, onChange });

  // biome-ignore lint/correctness/useExhaustiveDependencies: each name has a model of its own
  useEffect(() => {
    const model = view?.getModel();
    if (model) variablesOf.set(model, BENCHMARKS[benchmark].scaffold.variables);
  }, [view, name, benchmark]);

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
