/** A top-level object or array in a text. `closed` is false when the text ends inside it. */
export interface JsonSpan {
  start: number;
  end: number;
  closed: boolean;
}

const OPENING = /\{\s*(?:["'“]|\w+\s*:|\/[/*]|$)|\[\s*(?:\{|\]|\/[/*])/g;

/** Where the brackets that open at `start` close, or -1. */
function closingOf(text: string, start: number): number {
  let depth = 0;
  let quote = '';
  let previous = '';
  for (let i = start; i < text.length; i++) {
    const char = text[i];
    if (quote) {
      if (char === '\\') i++;
      else if (char === quote) quote = '';
      continue;
    }
    // An apostrophe opens a string only where a key or a value can begin.
    if (char === '"' || (char === "'" && '{[,:'.includes(previous))) quote = char;
    else if (char === '{' || char === '[') depth++;
    else if ((char === '}' || char === ']') && --depth === 0) return i + 1;
    if (char > ' ') previous = char;
  }
  return -1;
}

/** Finds JSON among prose and code fences, in one pass. */
export function findJson(text: string): JsonSpan[] {
  const spans: JsonSpan[] = [];
  const opening = new RegExp(OPENING);
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const end = closingOf(text, match.index);
    spans.push({ start: match.index, end: end < 0 ? text.length : end, closed: end >= 0 });
    if (end < 0) break;
    opening.lastIndex = end;
  }
  return spans;
}
