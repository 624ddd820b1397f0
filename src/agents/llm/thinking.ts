const OPEN = /<think(?:ing)?>/i;
const CLOSE = /<\/think(?:ing)?>/i;

/** Splits reasoning that a model wrote between think tags from its answer. */
export function splitThinking(text: string): { thinking: string; answer: string } {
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
