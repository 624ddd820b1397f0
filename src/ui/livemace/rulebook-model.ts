// Monaco's JSON support, told what a rulebook is.
import { Uri } from 'monaco-editor/editor';
import JsonWorker from 'monaco-editor/languages/features/json/json.worker?worker';
import { jsonDefaults } from 'monaco-editor/languages/features/json/register';
import { textSchema } from '../../benchmarks/livemace/rules/text';
import { z } from '../../schema';
import { editor } from '../workbench/prompt/monaco';

const FILE = 'rulebook.json';

const others = self.MonacoEnvironment;
self.MonacoEnvironment = {
  getWorker: (id, label) =>
    label === 'json' ? new JsonWorker() : (others?.getWorker?.(id, label) as Worker),
};

jsonDefaults.setDiagnosticsOptions({
  validate: true,
  comments: 'error',
  trailingCommas: 'error',
  schemaValidation: 'error',
  schemas: [
    {
      uri: 'tapebench:rulebook',
      fileMatch: [FILE],
      schema: z.toJSONSchema(textSchema, { target: 'draft-7' }),
    },
  ],
});

/** One for the visit, so that undo survives closing the dialog. */
export function rulebookModel(text: string): editor.ITextModel {
  const uri = Uri.file(FILE);
  const model = editor.getModel(uri) ?? editor.createModel(text, 'json', uri);
  model.setEOL(editor.EndOfLineSequence.LF);
  return model;
}
