const OPEN = /<think(?:ing)?>/i;
const CLOSE = /<\/think(?:ing)?>/i;

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** Splits reasoning that a model wrote between think tags from its answer. */
export function splitThinking(text: string): { thinking: string; answer: string } {
  // A tag inside a reply that is JSON from end to end is only text.
  if (isJson(text)) return { thinking: '', answer: text.trim() };
  const thinking: string[] = [];
  let answer = '';
  const pieces = text.split(CLOSE);
  pieces.forEach((piece, index) => {
    const [before, ...inside] = piece.split(OPEN);
    // Some chat templates put the opening tag in the prompt, so only the closing one comes back.
    if (inside.length === 0 && index === 0 && pieces.length > 1) thinking.push(before);
    else answer += before;
    thinking.push(...inside);
  });
  return { thinking: thinking.join('\n').trim(), answer: answer.trim() };
}
