export interface Command {
  words: string[];
  /** What joins it to the command before. */
  after: ';' | '&&' | '||' | '|';
  input?: string;
  into?: { path: string; append: boolean };
}

const MOST_COMMANDS = 20;
const HERE_DOCUMENT = /<<-?\s*(['"]?)(\w+)\1([^\n]*)\n([\s\S]*?)^\2$/gm;
const TOKEN =
  /[^\S\n]+|2>&1|2>\s*\/dev\/null|(&&|\|\||>>|<<|[;|>\n])|((?:'[^']*'|"(?:\\[\s\S]|[^"\\])*"|\\.|[^\s'"\\;|&<>])+)|([\s\S])/g;

function unquoted(word: string): string {
  return word.replace(
    /'([^']*)'|"((?:\\[\s\S]|[^"\\])*)"|\\(.)/g,
    (_, single, double, escaped) => single ?? escaped ?? double.replace(/\\(["\\$`])/g, '$1'),
  );
}

/** Quotes, pipes, `;`, `&&`, `||`, `>`, `>>` and here-documents. Nothing is expanded. */
export function parseLine(line: string): Command[] {
  const documents: string[] = [];
  const text = line.replace(HERE_DOCUMENT, (_all, _quote, _mark, rest, body) => {
    documents.push(body);
    return `<< ${rest}`;
  });
  const commands: Command[] = [{ words: [], after: ';' }];
  let redirect: string | undefined;
  for (const [, operator, word, stray] of text.matchAll(TOKEN)) {
    const command = commands[commands.length - 1];
    if (stray)
      throw new Error(/['"]/.test(stray) ? 'A quote is not closed.' : `This shell has no "${stray}".`);
    if (redirect && operator) break;
    if (word && redirect) {
      command.into = { path: unquoted(word), append: redirect === '>>' };
      redirect = undefined;
    } else if (word) command.words.push(unquoted(word));
    else if (operator === '<<') command.input = documents.shift();
    else if (operator?.startsWith('>')) redirect = operator;
    else if (operator && command.words.length > 0)
      commands.push({ words: [], after: operator === '\n' ? ';' : (operator as Command['after']) });
  }
  if (redirect) throw new Error(`A file's name must follow "${redirect}".`);
  const whole = commands.filter(({ words }) => words.length > 0);
  if (whole.length > MOST_COMMANDS) throw new Error(`A line may have ${MOST_COMMANDS} commands.`);
  return whole;
}
