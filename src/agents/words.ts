const COMMON = new Set(
  'a an and are as at be been but by for from had has have he her his i in is it its my of on or our s she that the their they this to was we were which will with you'.split(
    ' ',
  ),
);

/** The words that tell texts apart. Chinese has no spaces, so its characters count in pairs. */
export function wordsOf(text: string): string[] {
  const runs = text.toLowerCase().match(/\p{Script=Han}+|(?:(?!\p{Script=Han})[\p{L}\p{N}])+/gu) ?? [];
  return runs.flatMap((run) => {
    if (!/^\p{Script=Han}{2}/u.test(run)) return COMMON.has(run) ? [] : run.replace(/(?<=...[^s])s$/, '');
    const characters = [...run];
    return characters.slice(1).map((character, i) => characters[i] + character);
  });
}
