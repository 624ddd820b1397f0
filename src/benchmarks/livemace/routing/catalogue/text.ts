import { z } from '../../../../schema';
import { type Entry, entry, need, range, text, whole } from './entry';

const short = z.string().min(1).max(300);
const pair = { a: short, b: short };

const wordsIn = (input: string): string[] => input.match(/\S+/g) ?? [];
const capital = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

/** In lower case, without accents, and split where a capital follows a small letter. */
function plainWords(input: string): string[] {
  const words = input
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  need(words, 'The text has no word in Latin letters.');
  return words;
}

const CASES = {
  snake: (words: string[]) => words.join('_'),
  kebab: (words: string[]) => words.join('-'),
  camel: ([first, ...rest]: string[]) => first + rest.map(capital).join(''),
  title: (words: string[]) => words.map(capital).join(' '),
};

/** The cheapest way from one text to another, where an insertion or a deletion costs 1. */
function distance(a: string[], b: string[], swap: number): number {
  let row = range(b.length + 1);
  for (const letter of a) {
    const next = [row[0] + 1];
    for (const [place, other] of b.entries())
      next.push(Math.min(next[place] + 1, row[place + 1] + 1, row[place] + (letter === other ? 0 : swap)));
    row = next;
  }
  return row[b.length];
}

const SOUNDS = ['aeiouy', 'bfpv', 'cgjkqsxz', 'dt', 'l', 'mn', 'r'];

function soundex(name: string): string {
  const letters = name[0] + name.slice(1).replace(/[hw]/g, '');
  const codes = [...letters].map((letter) => SOUNDS.findIndex((group) => group.includes(letter)));
  const kept = codes.filter((code, place) => place > 0 && code > 0 && code !== codes[place - 1]);
  return `${name[0].toUpperCase()}${kept.join('')}000`.slice(0, 4);
}

const SMALL =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(
    ' ',
  );
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const LARGE = Object.entries({ billion: 1e9, million: 1e6, thousand: 1000, hundred: 100 });

function spelled(n: number): string {
  const [name, size] = LARGE.find(([, least]) => n >= least) ?? [];
  if (size) return `${spelled(Math.floor(n / size))} ${name}${n % size ? ` ${spelled(n % size)}` : ''}`;
  return SMALL[n] ?? TENS[Math.floor(n / 10) - 2] + (n % 10 ? `-${SMALL[n % 10]}` : '');
}

export const textTools = (): Entry[] => [
  entry(
    'extract_numbers',
    1,
    'The numbers in a text. A comma is read as a thousands mark.',
    { text },
    (input) =>
      (input.text.match(/(?:(?<![\w.])-)?\d+(?:,\d{3}(?!\d))*(?:\.\d+)?/g) ?? []).map((found) =>
        Number(found.replaceAll(',', '')),
      ),
  ),
  entry(
    'word_frequencies',
    1,
    'The ten most frequent words of a text, with their counts.',
    { text },
    (input) => {
      const words = plainWords(input.text);
      const counts = [...new Set(words)].map((word) => ({
        word,
        count: words.filter((one) => one === word).length,
      }));
      return counts.sort((a, b) => b.count - a.count).slice(0, 10);
    },
  ),
  entry(
    'find_in_text',
    1,
    'Every place, counted from 0, at which a phrase begins in a text.',
    { text, phrase: short },
    (input) => range(input.text.length).filter((place) => input.text.startsWith(input.phrase, place)),
  ),
  entry('count_text', 0, 'The characters, words and lines of a text.', { text }, (input) => ({
    characters: [...input.text].length,
    words: wordsIn(input.text).length,
    lines: input.text.split('\n').length,
  })),
  entry('reverse_text', 0, 'A text backwards.', { text }, (input) => [...input.text].reverse().join('')),
  entry(
    'change_case',
    0,
    'Rewrites words in snake, kebab, camel or title case.',
    { text, to: z.enum(['snake', 'kebab', 'camel', 'title']) },
    (input) => CASES[input.to](plainWords(input.text)),
  ),
  entry('make_acronym', 0, 'The first letters of the words of a phrase.', { text }, (input) =>
    plainWords(input.text)
      .map((word) => word[0].toUpperCase())
      .join(''),
  ),
  entry(
    'replace_text',
    0,
    'Replaces every occurrence of a phrase.',
    { text, phrase: short, replacement: z.string().max(300) },
    (input) => input.text.split(input.phrase).join(input.replacement),
  ),
  entry(
    'wrap_text',
    0,
    'Breaks a text into lines of a greatest width, between words.',
    { text, width: whole(1, 200) },
    (input) => {
      const lines: string[] = [];
      for (const word of wordsIn(input.text)) {
        const fits = lines.length > 0 && lines[lines.length - 1].length + word.length < input.width;
        lines.push(fits ? `${lines.pop()} ${word}` : word);
      }
      return lines;
    },
  ),
  entry(
    'sort_lines',
    0,
    'Sorts the lines of a text by character code, and drops repeats.',
    { text },
    (input) => [...new Set(input.text.split('\n'))].sort(),
  ),
  entry('edit_distance', 0, 'The Levenshtein distance between two texts.', pair, ({ a, b }) =>
    distance([...a], [...b], 1),
  ),
  entry(
    'common_subsequence',
    0,
    'The length of the longest subsequence that two texts share.',
    pair,
    ({ a, b }) => ([...a].length + [...b].length - distance([...a], [...b], 2)) / 2,
  ),
  entry(
    'soundex_code',
    0,
    'The American Soundex code of a surname.',
    { name: z.string().regex(/^[a-zA-Z]{1,50}$/) },
    ({ name }) => soundex(name.toLowerCase()),
  ),
  entry('spell_number', 0, 'A whole number in English words.', { n: whole(0, 999_999_999_999) }, ({ n }) =>
    spelled(n),
  ),
  entry(
    'ordinal_number',
    0,
    'A whole number with its English ordinal ending.',
    { n: whole(0, 1e12) },
    ({ n }) => n + ((Math.floor(n / 10) % 10 !== 1 && ['', 'st', 'nd', 'rd'][n % 10]) || 'th'),
  ),
  entry('pig_latin', 0, 'Turns English words into Pig Latin.', { text }, (input) =>
    plainWords(input.text)
      .map((word) => word.replace(/^([^aeiou]*)(.*)$/, (_, head, rest) => `${rest}${head || 'w'}ay`))
      .join(' '),
  ),
  entry(
    'check_brackets',
    0,
    'Whether the round, square and curly brackets of a text are balanced.',
    { text },
    (input) => {
      const open: number[] = [];
      for (const mark of input.text) {
        if ('([{'.includes(mark)) open.push('([{'.indexOf(mark));
        else if (')]}'.includes(mark) && open.pop() !== ')]}'.indexOf(mark)) return false;
      }
      return open.length === 0;
    },
  ),
];
