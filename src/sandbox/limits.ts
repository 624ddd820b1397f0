import { quantityText } from '../text';

/** The engine counts one operation for each call, each jump in a loop and each step back in a regular expression. */
export const MOST_OPERATIONS = 20_000_000;
export const MOST_MEGABYTES = 64;
/** About 700 nested calls. More would overflow the browser's own stack first. */
export const STACK_BYTES = 128 * 1024;
const KEPT_OUTPUT = 8000;
const MOST_OUTPUT = 500_000;

export const LIMITS = {
  work: `Time limit: the script was stopped after ${quantityText(MOST_OPERATIONS)} operations. Look for an endless loop.`,
  memory: `Memory limit: the script needed more than ${MOST_MEGABYTES} MB.`,
  stack: 'Stack overflow: calls or data are nested too deeply. Look for endless recursion.',
  output: `Output limit: the script was stopped after printing ${quantityText(MOST_OUTPUT)} characters.`,
  stuck: 'The script waits for a promise that nothing will settle.',
  hasty: 'The script ended before a call to the model or a tool was answered. Await each call.',
};

/** What a script prints. Only the start is kept. */
export class Output {
  #text = '';
  #length = 0;

  get flooded(): boolean {
    return this.#length > MOST_OUTPUT;
  }

  add(text: string): this {
    this.#text += text.slice(0, KEPT_OUTPUT - this.#text.length);
    this.#length += text.length;
    return this;
  }

  toString(): string {
    const cut = this.#length - this.#text.length;
    return cut > 0 ? `${this.#text}\n[${quantityText(cut)} more characters were cut]` : this.#text;
  }
}
