import type { Files } from '../benchmarks/livemace/files';
import { messageOf } from '../text';
import { filesUnder, readOrThrow, removeOrThrow } from './file-calls';
import { Output } from './limits';
import { type Outcome, Sandbox, type Surroundings } from './sandbox';
import { type Command, parseLine } from './shell-line';

interface Invocation {
  files: Files;
  around: Surroundings;
  /** The letters of its options. */
  flags: string;
  /** Of `-n 5`, `-c 5` or `-5`. */
  count: number;
  operands: string[];
  input: string;
}

export async function runScript(source: string, files: Files, around: Surroundings): Promise<Outcome> {
  return (await Sandbox.open(files, 'script.js')).run(source, around);
}

const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];
const asLines = (items: unknown[]): string => items.map((item) => `${item}\n`).join('');

function textOf({ files, operands, input }: Invocation): string {
  return operands.length > 0 ? operands.map((path) => readOrThrow(files, path)).join('') : input;
}

function ends(call: Invocation, from: number, to?: number): string {
  const text = textOf(call);
  return call.flags.includes('c') ? text.slice(from, to) : linesOf(text).slice(from, to).join('');
}

/** In the sandbox, where a pattern that never ends is stopped. */
function grep(call: Invocation): Promise<Outcome> {
  const [pattern, ...operands] = call.operands;
  if (pattern === undefined) throw new Error('It needs a pattern.');
  const source = `const [text, pattern, flags] = __host.call('given');
    const has = (flag) => flags.includes(flag), search = new RegExp(pattern, has('i') ? 'gi' : 'g');
    const found = text.replace(/\\n$/, '').split('\\n').flatMap((line, place) => {
      const matches = line.match(search);
      if (!matches !== has('v')) return [];
      return (has('o') && matches ? matches : [line]).map((part) => (has('n') ? place + 1 + ':' : '') + part + '\\n');
    });
    has('c') ? found.length + '\\n' : found.join('')`;
  const given = [textOf({ ...call, operands }), pattern, call.flags];
  return runScript(source, call.files, { ...call.around, calls: { given: () => given } }).then(
    ({ value = '', error }) =>
      error
        ? { exitCode: 2, output: '', error: `grep: ${error.replace(/ \(line \d+\)$/, '')}` }
        : { exitCode: value ? 0 : 1, output: value },
  );
}

/** Each with the options that it takes. */
const PROGRAMS: Record<string, [flags: string, run: (call: Invocation) => string | Promise<Outcome>]> = {
  ls: [
    'lahR1',
    ({ files, operands: [path = ''] }) => {
      const names = files.read(path) === undefined ? filesUnder(files, path) : [path];
      if (names.length === 0 && !/^(\.|\/workspace)?\/?$/.test(path))
        throw new Error(`There is no file "${path}".`);
      return asLines(names);
    },
  ],
  cat: ['', textOf],
  head: ['nc', (call) => ends(call, 0, call.count)],
  tail: ['nc', (call) => (call.count > 0 ? ends(call, -call.count) : '')],
  wc: [
    'lwc',
    (call) => {
      const text = textOf(call);
      const counts = { l: text.split('\n').length - 1, w: text.match(/\S+/g)?.length ?? 0, c: text.length };
      const wanted = Object.entries(counts).filter(([flag]) => !call.flags || call.flags.includes(flag));
      return `${wanted.map(([, count]) => count).join(' ')}\n`;
    },
  ],
  grep: ['ivcnoE', grep],
  echo: ['n', ({ operands, flags }) => operands.join(' ') + (flags ? '' : '\n')],
  rm: [
    'f',
    ({ files, operands, flags }) => {
      for (const path of operands) if (!flags || files.read(path) !== undefined) removeOrThrow(files, path);
      return '';
    },
  ],
  mkdir: ['p', () => ''],
  pwd: ['', () => '/workspace\n'],
  date: ['u', ({ around }) => `${new Date(around.time).toISOString()}\n`],
  node: [
    'e',
    ({ files, around, flags, operands: [first], input }) =>
      runScript(first === undefined ? input : flags ? first : readOrThrow(files, first), files, around),
  ],
};

export const SHELL_PROGRAMS = Object.keys(PROGRAMS).join(', ');

function start(
  [name, ...words]: string[],
  call: Pick<Invocation, 'files' | 'around' | 'input'>,
): string | Promise<Outcome> {
  const [known, run] = PROGRAMS[name];
  const invocation: Invocation = { ...call, flags: '', count: 10, operands: [] };
  for (const [place, word] of words.entries()) {
    const [, flags = '', digits] = /^-([a-z]*)(\d*)$/i.exec(word) ?? [];
    const counts = name === 'head' || name === 'tail';
    if (counts && /^\d+$/.test(word) && /^-[nc]$/.test(words[place - 1] ?? ''))
      invocation.count = Number(word);
    else if (!(flags || digits) || (name === 'echo' && (place > 0 || word !== '-n')))
      invocation.operands.push(word);
    else if ([...flags].some((flag) => !known.includes(flag)))
      throw new Error(`It has no option ${word} here.`);
    else Object.assign(invocation, { flags: invocation.flags + flags }, digits && { count: Number(digits) });
  }
  return run(invocation);
}

const failure = (exitCode: number, error: string): Outcome => ({ exitCode, output: '', error });

async function execute(
  { words, into }: Command,
  files: Files,
  around: Surroundings,
  input: string,
): Promise<Outcome> {
  const [name] = words;
  if (/^(python|pip)[\d.]*$/.test(name))
    return failure(
      127,
      'There is no Python here. Write JavaScript, and run it with run_javascript or "node file.js".',
    );
  if (!Object.hasOwn(PROGRAMS, name))
    return failure(127, `There is no command "${name}". There are ${SHELL_PROGRAMS}.`);
  let started: ReturnType<typeof start>;
  try {
    started = start(words, { files, around, input });
  } catch (error) {
    return failure(1, `${name}: ${messageOf(error)}`);
  }
  const outcome = typeof started === 'string' ? { exitCode: 0, output: started } : await started;
  if (!into) return outcome;
  try {
    if (into.path !== '/dev/null')
      files.write(into.path, ((into.append && files.read(into.path)) || '') + outcome.output);
    return { ...outcome, output: '' };
  } catch (error) {
    return failure(1, messageOf(error));
  }
}

/** A few commands over the virtual files. The exit code is the last command's. */
export async function runShell(line: string, files: Files, around: Surroundings): Promise<Outcome> {
  let commands: Command[];
  try {
    commands = parseLine(line);
  } catch (error) {
    return failure(2, messageOf(error));
  }
  const output = new Output();
  const errors: string[] = [];
  let last: Outcome = { exitCode: 0, output: '' };
  let skipping = false;
  for (const [place, command] of commands.entries()) {
    const { after } = command;
    if (after !== '|') skipping = after !== ';' && (after === '&&') !== (last.exitCode === 0);
    if (skipping) continue;
    last = await execute(command, files, around, command.input ?? (after === '|' ? last.output : ''));
    if (commands[place + 1]?.after !== '|') output.add(last.output);
    if (last.error) errors.push(last.error);
  }
  return {
    exitCode: last.exitCode,
    output: String(output),
    ...(errors.length > 0 && { error: errors.join('\n') }),
  };
}
