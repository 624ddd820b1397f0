import { z } from '../../../../schema';
import { type Entry, entry, need, range, sum, text, whole } from './entry';

const lettersOf = (words: string): string[] => {
  const letters = words.toLowerCase().match(/[a-z0-9]/g);
  need(letters, 'The text has no letter from a to z and no digit.');
  return letters;
};

const TILES = { aeilnorstu: 1, dg: 2, bcmp: 3, fhvwy: 4, k: 5, jx: 8, qz: 10 };
const LINES = ['012', '345', '678', '036', '147', '258', '048', '246'];
const word = z.string().regex(/^[a-zA-Z]{1,30}$/);

function hanoi(discs: number, from: string, to: string, spare: string): string[] {
  if (discs === 0) return [];
  return [...hanoi(discs - 1, from, spare, to), `${from}>${to}`, ...hanoi(discs - 1, spare, to, from)];
}

function queens(size: number, placed: number[]): number {
  if (placed.length === size) return 1;
  const isSafe = (file: number): boolean =>
    placed.every((other, rank) => other !== file && Math.abs(other - file) !== placed.length - rank);
  return sum(
    range(size)
      .filter(isSafe)
      .map((file) => queens(size, [...placed, file])),
  );
}

export const puzzles = (): Entry[] => [
  entry(
    'check_palindrome',
    0,
    'Whether a text reads the same backwards, by its letters and digits.',
    { text },
    (input) => lettersOf(input.text).join() === lettersOf(input.text).reverse().join(),
  ),
  entry(
    'check_anagram',
    0,
    'Whether two texts are made of the same letters.',
    { a: text, b: text },
    ({ a, b }) => lettersOf(a).sort().join() === lettersOf(b).sort().join(),
  ),
  entry('check_pangram', 0, 'Whether a text has all 26 letters, and which it lacks.', { text }, (input) => {
    const missing = [...'abcdefghijklmnopqrstuvwxyz'].filter(
      (letter) => !input.text.toLowerCase().includes(letter),
    );
    return { pangram: missing.length === 0, missing: missing.join('') };
  }),
  entry(
    'word_tile_score',
    0,
    'The face value of an English word in the crossword game of letter tiles.',
    { word },
    (input) =>
      sum(
        Object.entries(TILES).map(
          ([letters, points]) => points * lettersOf(input.word).filter((one) => letters.includes(one)).length,
        ),
      ),
  ),
  entry('fizz_buzz', 0, 'Plays fizz buzz from 1 to n.', { n: whole(1, 500) }, ({ n }) =>
    range(n)
      .map((place) => ((place + 1) % 3 ? '' : 'Fizz') + ((place + 1) % 5 ? '' : 'Buzz') || place + 1)
      .join(' '),
  ),
  entry(
    'tower_of_hanoi',
    0,
    'The moves that take a tower of discs from peg a to peg c.',
    { discs: whole(1, 9) },
    ({ discs }) => hanoi(discs, 'a', 'c', 'b').join(' '),
  ),
  entry(
    'count_n_queens',
    0,
    'In how many ways n queens stand on a board of n by n with none attacking another.',
    { n: whole(1, 9) },
    ({ n }) => queens(n, []),
  ),
  entry(
    'josephus_survivor',
    0,
    'Which place, counted from 1, is left when every kth of n in a circle goes out.',
    { n: whole(1, 100_000), k: whole(1, 100_000) },
    ({ n, k }) => range(n).reduce((place, size) => (place + k) % (size + 1), 0) + 1,
  ),
  entry(
    'magic_square',
    0,
    'A magic square of odd order, by the Siamese method.',
    { order: whole(3, 15) },
    ({ order: n }) => {
      need(n % 2 === 1, 'The order must be odd.');
      return range(n).map((row) =>
        range(n).map((column) => n * ((row + column + (n + 1) / 2) % n) + ((row + 2 * column + 1) % n) + 1),
      );
    },
  ),
  entry(
    'nim_move',
    0,
    'A winning move in nim, where whoever takes the last object wins.',
    { heaps: z.array(whole(0, 1e6)).min(1).max(50) },
    ({ heaps }) => {
      const total = heaps.reduce((bits, heap) => bits ^ heap, 0);
      const place = heaps.findIndex((heap) => (heap ^ total) < heap);
      return place < 0
        ? 'Every move loses.'
        : { heap: place + 1, take: heaps[place] - (heaps[place] ^ total) };
    },
  ),
  entry(
    'tic_tac_toe_winner',
    0,
    'Who has won a board of noughts and crosses, given row by row as nine of x, o or a dot.',
    { board: z.string().regex(/^[xo.]{9}$/) },
    ({ board }) => {
      const winners = ['x', 'o'].filter((mark) =>
        LINES.some((line) => [...line].every((cell) => board[+cell] === mark)),
      );
      need(winners.length < 2, 'Both have a line, which no game comes to.');
      return winners[0] ?? (board.includes('.') ? 'nobody yet' : 'a draw');
    },
  ),
  entry(
    'bulls_and_cows',
    0,
    'Marks a guess at a secret code: bulls are right and in place, cows right but out of place.',
    { secret: z.string().min(1).max(20), guess: z.string().min(1).max(20) },
    (input) => {
      const [secret, guess] = [[...input.secret], [...input.guess]];
      need(secret.length === guess.length, 'The guess must be as long as the secret.');
      const count = (code: string[], mark: string): number => code.filter((one) => one === mark).length;
      const bulls = secret.filter((mark, place) => mark === guess[place]).length;
      return {
        bulls,
        cows:
          sum([...new Set(secret)].map((mark) => Math.min(count(secret, mark), count(guess, mark)))) - bulls,
      };
    },
  ),
  entry('look_and_say', 0, 'The nth term of the look-and-say sequence.', { n: whole(1, 25) }, ({ n }) =>
    range(n - 1).reduce((term) => term.replace(/(.)\1*/g, (run, digit) => run.length + digit), '1'),
  ),
  entry(
    'dice_odds',
    0,
    'The chance of rolling exactly a total with fair dice.',
    { dice: whole(1, 20), sides: whole(2, 20), total: whole(1, 400) },
    ({ dice, sides, total }) => {
      const roll = (chances: number[]): number[] =>
        range(total + 1).map((to) => sum(chances.slice(Math.max(0, to - sides), to)) / sides);
      return range(dice).reduce(roll, [1])[total];
    },
  ),
];
