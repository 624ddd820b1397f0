// Loaded only with the code editor, since TypeScript's worker is large.
import 'monaco-editor/features/comment/register';
import 'monaco-editor/features/parameterHints/register';
import 'monaco-editor/languages/definitions/javascript/register';
import { javascriptDefaults, ScriptTarget } from 'monaco-editor/languages/features/typescript/register';
import TypeScriptWorker from 'monaco-editor/languages/features/typescript/ts.worker?worker';
import { DECLARATIONS } from '../../agents/own/declarations';
import { languageWorkers } from '../workbench/prompt/monaco';

languageWorkers.javascript = () => new TypeScriptWorker();

javascriptDefaults.setCompilerOptions({
  target: ScriptTarget.ESNext,
  // Without the browser's, which the sandbox lacks.
  lib: ['lib.es2023.d.ts'],
  allowJs: true,
  checkJs: true,
  strict: false,
  allowNonTsExtensions: true,
});
javascriptDefaults.setDiagnosticsOptions({ noSemanticValidation: false, noSuggestionDiagnostics: true });
javascriptDefaults.addExtraLib(DECLARATIONS, 'tapebench.d.ts');
