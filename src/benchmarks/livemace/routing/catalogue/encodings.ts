import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { z } from '../../../../schema';
import { type Entry, entry, need, range, sum, text, whole } from './entry';

const coded = { text, direction: z.enum(['encode', 'decode']) };

/** A tool for both ways. Only the platform's own decoders run in `decode`, so what it throws is bad input. */
function codec(
  name: string,
  about: string,
  encode: (bytes: Uint8Array) => string,
  decode: (code: string) => string,
): Entry {
  return entry(name, 0, about, coded, (input) => {
    if (input.direction === 'encode') return encode(utf8ToBytes(input.text));
    try {
      return decode(input.text);
    } catch {
      return need(false, 'That is not valid in this encoding, or does not hold text.');
    }
  });
}

const percent = (byte: number): string => `%${byte.toString(16).toUpperCase().padStart(2, '0')}`;
const fromBytes = (bytes: number[]): string => decodeURIComponent(bytes.map(percent).join(''));

/** Moves each letter from a to z by the shift for its place among the letters. */
function shifted(input: string, shiftAt: (place: number) => number): string {
  let place = 0;
  return input.replace(/[a-zA-Z]/g, (letter) => {
    const first = letter < 'a' ? 65 : 97;
    return String.fromCharCode(first + ((letter.charCodeAt(0) - first + shiftAt(place++) + 26) % 26));
  });
}

const SIGNS = [...'abcdefghijklmnopqrstuvwxyz0123456789 '];
const MORSE =
  '.- -... -.-. -.. . ..-. --. .... .. .--- -.- .-.. -- -. --- .--. --.- .-. ... - ..- ...- .-- -..- -.-- --.. ----- .---- ..--- ...-- ....- ..... -.... --... ---.. ----. /'.split(
    ' ',
  );
const SPELLING =
  'Alfa Bravo Charlie Delta Echo Foxtrot Golf Hotel India Juliett Kilo Lima Mike November Oscar Papa Quebec Romeo Sierra Tango Uniform Victor Whiskey X-ray Yankee Zulu'.split(
    ' ',
  );
const NUMERALS = Object.entries({
  M: 1000,
  CM: 900,
  D: 500,
  CD: 400,
  C: 100,
  XC: 90,
  L: 50,
  XL: 40,
  X: 10,
  IX: 9,
  V: 5,
  IV: 4,
  I: 1,
});
const ENTITIES: Record<string, string> = { '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot', "'": '#x27' };

function translated(signs: string[], from: string[], to: string[]): string[] {
  return signs.map((sign) => {
    const found = to[from.indexOf(sign)];
    need(found, `"${sign}" has no counterpart.`);
    return found;
  });
}

function roman(n: number): string {
  const [numeral, size] = NUMERALS.find(([, least]) => n >= least) ?? [];
  return size ? numeral + roman(n - size) : '';
}

const digitsOf = (code: string): number[] => [...code].map(Number).reverse();

export const encodings = (): Entry[] => [
  codec(
    'base64_text',
    'Encodes text as Base64, or decodes it.',
    (bytes) => btoa(String.fromCharCode(...bytes)),
    (code) => fromBytes([...atob(code)].map((byte) => byte.charCodeAt(0))),
  ),
  codec('hex_text', "Encodes a text's bytes in hexadecimal, or decodes them.", bytesToHex, (code) =>
    decodeURIComponent(code.replace(/\s/g, '').replace(/..?/g, '%$&')),
  ),
  codec(
    'percent_encoding',
    'Encodes text for a web address, or decodes it.',
    (bytes) =>
      [...bytes]
        .map((byte) =>
          /[\w.~-]/.test(String.fromCharCode(byte)) ? String.fromCharCode(byte) : percent(byte),
        )
        .join(''),
    decodeURIComponent,
  ),
  entry('escape_html', 0, 'Escapes the five characters that are special in a web page.', { text }, (input) =>
    input.text.replace(/[&<>"']/g, (mark) => `&${ENTITIES[mark]};`),
  ),
  entry('code_points', 0, 'The Unicode code point of each character.', { text }, (input) =>
    [...input.text].map((mark) => mark.codePointAt(0)),
  ),
  entry(
    'morse_code',
    0,
    'Writes letters and digits in Morse code, or reads it. A slash parts words.',
    coded,
    (input) =>
      input.direction === 'encode'
        ? translated([...input.text.toLowerCase()], SIGNS, MORSE).join(' ')
        : translated(input.text.trim().split(/\s+/), MORSE, SIGNS).join(''),
  ),
  entry(
    'spelling_alphabet',
    0,
    "Spells a word in the pilots' radio alphabet.",
    { word: z.string().min(1).max(100) },
    ({ word }) => translated([...word.toLowerCase()], SIGNS, SPELLING).join(' '),
  ),
  entry(
    'caesar_cipher',
    0,
    'Shifts each letter along the alphabet.',
    { text, shift: whole(-25, 25) },
    (input) => shifted(input.text, () => input.shift),
  ),
  entry(
    'vigenere_cipher',
    0,
    'Enciphers or deciphers a text with a keyword.',
    { ...coded, keyword: z.string().regex(/^[a-zA-Z]{1,100}$/) },
    ({ text, direction, keyword }) =>
      shifted(
        text,
        (place) =>
          (direction === 'encode' ? 1 : -1) * SIGNS.indexOf(keyword[place % keyword.length].toLowerCase()),
      ),
  ),
  entry(
    'rail_fence_cipher',
    0,
    'Enciphers a text by writing it in a zigzag over rails.',
    { text, rails: whole(2, 20) },
    ({ text, rails }) => {
      const railOf = (place: number): number => rails - 1 - Math.abs((place % (2 * rails - 2)) - rails + 1);
      return range(rails)
        .flatMap((rail) => [...text].filter((_, place) => railOf(place) === rail))
        .join('');
    },
  ),
  entry('run_length_encode', 0, 'Each run of one character in a text, with its length.', { text }, (input) =>
    [...input.text.matchAll(/(.)\1*/gsu)].map(([run, mark]) => [mark, run.length / mark.length]),
  ),
  entry('roman_numeral', 0, 'A whole number in Roman numerals.', { n: whole(1, 3999) }, ({ n }) => roman(n)),
  entry(
    'convert_number_base',
    0,
    'Rewrites a whole number from one base in another.',
    { digits: z.string().regex(/^[0-9a-zA-Z]{1,200}$/), from: whole(2, 36), to: whole(2, 36) },
    ({ digits, from, to }) => {
      const values = [...digits].map((digit) => Number.parseInt(digit, from));
      need(!values.some(Number.isNaN), `Not every digit is of base ${from}.`);
      return values.reduce((total, value) => total * BigInt(from) + BigInt(value), 0n).toString(to);
    },
  ),
  entry('sha256_hash', 0, 'The 256-bit secure hash of a text, in hexadecimal.', { text }, (input) =>
    bytesToHex(sha256(utf8ToBytes(input.text))),
  ),
  entry(
    'crc32_checksum',
    0,
    'The 32-bit cyclic redundancy check of a text, as zip files use it.',
    { text },
    (input) => {
      const absorb = (crc: number, byte: number): number =>
        range(8).reduce((bits) => (bits >>> 1) ^ (bits & 1 ? 0xedb88320 : 0), crc ^ byte);
      return (~utf8ToBytes(input.text).reduce(absorb, -1) >>> 0).toString(16).padStart(8, '0');
    },
  ),
  entry(
    'check_luhn',
    0,
    "Whether a number's last digit is its right Luhn check digit.",
    { digits: z.string().regex(/^\d{2,40}$/) },
    ({ digits }) =>
      sum(digitsOf(digits).map((digit, place) => (place % 2 ? 2 * digit - (digit > 4 ? 9 : 0) : digit))) %
        10 ===
      0,
  ),
  entry(
    'check_barcode',
    0,
    'Whether the 13 digits of a barcode or book number end in the right check digit.',
    { digits: z.string().regex(/^\d{13}$/) },
    ({ digits }) => sum(digitsOf(digits).map((digit, place) => (place % 2 ? 3 : 1) * digit)) % 10 === 0,
  ),
  entry(
    'hex_colour_to_rgb',
    0,
    'The red, green and blue of a six-digit hexadecimal colour.',
    { colour: z.string().regex(/^#?[0-9a-fA-F]{6}$/) },
    ({ colour }) =>
      range(3).map((part) => Number.parseInt(colour.slice(-6).slice(2 * part, 2 * part + 2), 16)),
  ),
];
