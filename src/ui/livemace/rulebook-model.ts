// Monaco's JSON worker, told what a rulebook is. Its ready-made JSON mode would load every feature of the editor,
// and those fail once an editor has been made without them.
import { type IPosition, languages, Range, Uri } from 'monaco-editor/editor';
import JsonWorker from 'monaco-editor/languages/features/json/json.worker?worker';
import { textSchema } from '../../benchmarks/livemace/rules/text';
import { z } from '../../schema';
import { pick } from '../workbench/draft';
import { editor, MarkerSeverity } from '../workbench/prompt/monaco';

/** Counted from 0. */
type Place = { line: number; character: number };
type Span = { start: Place; end: Place };

interface Completion {
  label: string;
  filterText?: string;
  documentation?: string | { value: string };
  textEdit: { range: Span; newText: string };
}

interface JsonService {
  doValidation(uri: string): Promise<{ range: Span; message: string }[]>;
  doComplete(uri: string, at: Place): Promise<{ items: Completion[] } | null>;
  doHover(uri: string, at: Place): Promise<{ range: Span; contents: string[] } | null>;
}

const LANGUAGE = 'rulebook';
const FILE = Uri.file('rulebook.json');

const placeOf = ({ lineNumber, column }: IPosition): Place => ({
  line: lineNumber - 1,
  character: column - 1,
});
const rangeOf = ({ start, end }: Span): Range =>
  new Range(start.line + 1, start.character + 1, end.line + 1, end.character + 1);

/** Of a choice among kinds, Monaco offers only the nearest. So the check is a list, and its fields follow from it. */
const schema = z.toJSONSchema(textSchema, {
  target: 'draft-7',
  override({ jsonSchema }) {
    const kinds = jsonSchema.oneOf?.map((kind) => ({ kind, check: Object(kind.properties?.check) }));
    if (!kinds) return;
    const list = {
      enum: kinds.map(({ check }) => check.const),
      enumDescriptions: kinds.map(({ check }) => check.description),
    };
    Object.assign(jsonSchema, {
      oneOf: undefined,
      type: 'object',
      properties: { ...pick(kinds[0].kind.properties ?? {}, ['id', 'level']), check: list },
      required: ['check'],
      allOf: kinds.map(({ kind, check }) => ({
        if: { properties: { check: { const: check.const } }, required: ['check'] },
        // biome-ignore lint/suspicious/noThenProperty: a keyword of JSON Schema
        then: { ...kind, properties: { ...kind.properties, check: {} } },
      })),
    });
  },
});

const worker = new JsonWorker();
// The first message wakes it, and the second sets it up.
worker.postMessage('');
worker.postMessage({
  languageId: 'json',
  languageSettings: {
    validate: true,
    comments: 'error',
    trailingCommas: 'error',
    schemas: [
      {
        uri: 'tapebench:rulebook',
        fileMatch: ['*'],
        schema: schema,
      },
    ],
  },
});
const client = editor.createWebWorker<JsonService>({ worker, keepIdleModels: true });
const service = (): Promise<JsonService> => client.withSyncedResources([FILE]);

languages.register({ id: LANGUAGE });
languages.setLanguageConfiguration(LANGUAGE, {
  autoClosingPairs: ['{}', '[]', '""'].map(([open, close]) => ({ open, close })),
});

// The names are those that the theme colours.
languages.setMonarchTokensProvider(LANGUAGE, {
  tokenizer: {
    root: [
      [/"[^"]*"(?=\s*:)/, ''],
      [/"[^"]*"/, 'variable'],
      [/-?\d[\d.e+-]*/, 'predefined'],
    ],
  },
});

languages.registerCompletionItemProvider(LANGUAGE, {
  triggerCharacters: ['"', ':'],
  async provideCompletionItems(_, position) {
    const found = await (await service()).doComplete(String(FILE), placeOf(position));
    const suggestions = (found?.items ?? []).map(({ label, filterText, documentation, textEdit }) => ({
      ...{ label, filterText, documentation },
      kind: languages.CompletionItemKind.Property,
      insertText: textEdit.newText,
      insertTextRules: languages.CompletionItemInsertTextRule.InsertAsSnippet,
      range: rangeOf(textEdit.range),
    }));
    return { suggestions };
  },
});

languages.registerHoverProvider(LANGUAGE, {
  async provideHover(_, position) {
    const found = await (await service()).doHover(String(FILE), placeOf(position));
    return found && { range: rangeOf(found.range), contents: found.contents.map((value) => ({ value })) };
  },
});

async function underline(model: editor.ITextModel): Promise<void> {
  const version = model.getVersionId();
  const faults = await (await service()).doValidation(String(FILE));
  const markers = faults.map(({ range, message }) => ({
    ...rangeOf(range),
    message,
    severity: MarkerSeverity.Error,
  }));
  if (model.getVersionId() === version) editor.setModelMarkers(model, 'schema', markers);
}

/** One for the visit, so that undo survives closing the dialog. */
export function rulebookModel(text: string): editor.ITextModel {
  const kept = editor.getModel(FILE);
  if (kept) return kept;
  const model = editor.createModel(text, LANGUAGE, FILE);
  model.setEOL(editor.EndOfLineSequence.LF);
  model.onDidChangeContent(() => queueMicrotask(() => void underline(model)));
  void underline(model);
  return model;
}
