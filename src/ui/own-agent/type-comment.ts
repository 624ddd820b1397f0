export const TYPE_COMMENT = '/** @param {Observation} now */';

const DECIDE =
  /^([ \t]*)(?:(?:async\s+)?function\s+decide\s*\(|(?:const|let|var)\s+decide\s*=\s*(?:async\s*)?(?:function\s*)?\(?)\s*(\w+|\{)/m;

/** The code with the comment from which the editor knows what `decide` is given. Unchanged if it has one. */
export function withTypeComment(code: string): string {
  if (/\{\s*Observation\s*\}/.test(code)) return code;
  return code.replace(
    DECIDE,
    (head, indent, name) => `${indent}${TYPE_COMMENT.replace('now', name === '{' ? 'now' : name)}\n${head}`,
  );
}
