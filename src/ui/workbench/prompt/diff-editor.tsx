import 'monaco-editor/features/diffEditor/register';
import { type JSX, useEffect, useRef, useState } from 'react';
import { useTheme } from '../../shared/view';
import { newModel, OPTIONS } from './editor-options';
import { editor } from './monaco';

const NARROW = 620;

const DIFF_OPTIONS: editor.IStandaloneDiffEditorConstructionOptions = {
  ...OPTIONS,
  readOnly: true,
  originalAriaLabel: 'Before',
  modifiedAriaLabel: 'After',
  glyphMargin: false,
  lineDecorationsWidth: 14,
  renderOverviewRuler: false,
  renderGutterMenu: false,
  renderMarginRevertIcon: false,
  ignoreTrimWhitespace: false,
  renderSideBySideInlineBreakpoint: NARROW,
};

/** Side by side where there is room, and else in one column. */
export function DiffEditor({ before, after }: { before: string; after: string }): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<editor.IStandaloneDiffEditor>();
  const theme = useTheme();
  useEffect(() => editor.setTheme(`tapebench-${theme}`), [theme]);

  useEffect(() => {
    const frame = host.current as HTMLElement;
    const created = editor.createDiffEditor(frame, {
      ...DIFF_OPTIONS,
      compactMode: frame.clientWidth <= NARROW,
    });
    const models = { original: newModel(''), modified: newModel('') };
    const viewModel = created.createViewModel(models);
    created.setModel(viewModel);
    setView(created);
    return () => {
      // In this order, a comparison that is still under way is cancelled and not failed.
      created.setModel(null);
      viewModel.dispose();
      created.dispose();
      models.original.dispose();
      models.modified.dispose();
    };
  }, []);

  useEffect(() => {
    const models = view?.getModel();
    if (!view || !models) return;
    models.original.setValue(before);
    models.modified.setValue(after);
    const once = view.onDidUpdateDiff(() => {
      const [first] = view.getLineChanges() ?? [];
      if (first) view.revealLineInCenterIfOutsideViewport(Math.max(1, first.modifiedStartLineNumber));
      once.dispose();
    });
    return () => once.dispose();
  }, [view, before, after]);

  return <div ref={host} className="prompt-editor" />;
}
