import type { Desk } from '../../agents/agent';
import { answer, defineTool, refusal, type Tool, type ToolAnswer } from '../../agents/tools/tool';
import { keyedRandom } from '../../market/random';
import type { Outcome, Surroundings } from '../../sandbox/sandbox';
import { runScript, runShell, SHELL_PROGRAMS } from '../../sandbox/shell';
import { z } from '../../schema';
import { messageOf } from '../../text';
import type { Files } from './files';

const READ_CHARACTERS = 1000;

function answerOf({ exitCode, output, error }: Outcome): ToolAnswer {
  return {
    ...answer({ exit_code: exitCode, output, error }),
    outcome: exitCode !== 0 && error ? 'refused' : 'answered',
  };
}

export function codeTools(files: Files): Tool[] {
  let scripts = 0;
  const around = ({ market: { time }, broker }: Desk): Surroundings => ({
    time,
    random: keyedRandom(broker.terms.seed, 'script', String(scripts++), time),
  });
  return [
    defineTool(
      'run_javascript',
      "Runs JavaScript and gives its exit code and what it prints with console.log. require('fs') reads and writes your files. There is no network and no other package, time and memory are limited, and only files outlast a script.",
      { script_content: z.string() },
      async ({ script_content }, desk) => answerOf(await runScript(script_content, files, around(desk))),
    ),
    defineTool(
      'execute_shell_command',
      `A small shell over your files, with pipes and >. It has ${SHELL_PROGRAMS}.`,
      { command: z.string().max(100_000) },
      async ({ command }, desk) => answerOf(await runShell(command, files, around(desk))),
    ),
    defineTool(
      'read_file',
      `The first ${READ_CHARACTERS} characters of a file.`,
      { file_path: z.string() },
      ({ file_path }) => {
        const text = files.read(file_path);
        if (text === undefined) return refusal(`There is no file "${file_path}".`);
        return answer({ content: text.slice(0, READ_CHARACTERS), characters: text.length });
      },
    ),
    defineTool(
      'write_file',
      'Writes a file, in place of any of that name.',
      { file_path: z.string(), content: z.string() },
      ({ file_path, content }) => {
        try {
          files.write(file_path, content);
          return answer({ status: 'written' });
        } catch (error) {
          return refusal(messageOf(error));
        }
      },
    ),
  ];
}
