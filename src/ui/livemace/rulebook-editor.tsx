import { type JSX, useEffect, useEffectEvent, useRef, useState } from 'react';
import type { Fault } from '../../benchmarks/livemace/rules/text';
import { useTheme } from '../shared/view';
import { OPTIONS } from '../workbench/prompt/editor-options';
import { editor, MarkerSeverity } from '../workbench/prompt/monaco';
import { rulebookModel } from './rulebook-model';

interface RulebookEditorProps {
  text: string;
  faults: Fault[];
  onChange(text: string): void;
}

export function RulebookEditor({ text, faults, onChange }: RulebookEditorProps): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const shown = useRef<editor.IStandaloneCodeEditor>(null);
  const [model] = useState(() => rulebookModel(text));
  const theme = useTheme();
  const report = useEffectEvent(() => model.getValue() === text || onChange(model.getValue()));

  useEffect(() => editor.setTheme(`tapebench-${theme}`), [theme]);

  useEffect(() => {
    const view = editor.create(host.current as HTMLElement, {
      ...OPTIONS,
      model,
      ariaLabel: 'Rulebook, as JSON',
      autoClosingQuotes: 'languageDefined',
      autoClosingBrackets: 'languageDefined',
      wrappingIndent: 'same',
      quickSuggestions: { strings: true, other: true },
    });
    view.onDidChangeModelContent(() => report());
    shown.current = view;
    return () => view.dispose();
  }, [model]);

  useEffect(() => {
    if (model.getValue() !== text) {
      const lines = model.getLineCount();
      // An edit, so that a reset can be undone.
      model.pushStackElement();
      model.pushEditOperations([], [{ range: model.getFullModelRange(), text }], () => null);
      // A rule that is added comes last.
      if (model.getLineCount() > lines) shown.current?.revealLine(model.getLineCount());
    }
    // Monaco underlines the rest. A rule that gets this far has an id.
    const ids = model.findMatches('"id"\\s*:\\s*"[^"]*"', false, true, true, null, false);
    const markers = faults.flatMap(({ rule = -1, message }) =>
      ids[rule] ? { ...ids[rule].range, message, severity: MarkerSeverity.Error } : [],
    );
    editor.setModelMarkers(model, 'tapebench', markers);
  }, [model, text, faults]);

  return <div ref={host} className="prompt-editor" />;
}
