import { answer, defineTool, refusal, type Tool } from '../../agents/tools/tool';
import { z } from '../../schema';
import { messageOf } from '../../text';
import type { Files } from './files';

const READ_CHARACTERS = 1000;

export function codeTools(files: Files): Tool[] {
  return [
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
