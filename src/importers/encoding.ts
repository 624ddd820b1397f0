import type { Source } from './unpack';

const CHUNK_BYTES = 1 << 18;
const PROBE_BYTES = 4096;

export interface TextFile extends Source {
  encoding: string;
}

/** The file's text in pieces, with every line ending as "\n", and the bytes read so far. */
export function* piecesOf(
  { bytes, encoding }: Pick<TextFile, 'bytes' | 'encoding'>,
  fatal = false,
): Generator<[text: string, read: number]> {
  const decoder = new TextDecoder(encoding, { fatal });
  let held = '';
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES) {
    const end = Math.min(bytes.length, at + CHUNK_BYTES);
    const piece = decoder.decode(bytes.subarray(at, end), { stream: end < bytes.length });
    // Some versions of Node read this encoding as Latin-1, which has no euro sign.
    const text = held + (encoding === 'windows-1252' ? piece.replaceAll('\x80', '€') : piece);
    held = end < bytes.length && text.endsWith('\r') ? '\r' : '';
    yield [text.slice(0, text.length - held.length).replace(/\r\n?/g, '\n'), end];
  }
}

function isUtf8(bytes: Uint8Array): boolean {
  try {
    for (const _ of piecesOf({ bytes, encoding: 'utf-8' }, true));
    return true;
  } catch {
    return false;
  }
}

const isLetter = (byte: number): boolean => (byte | 0x20) >= 0x61 && (byte | 0x20) <= 0x7a;

/**
 * A common Chinese character is two bytes above A0. Western accents and signs stand alone, beside a no-break
 * space (A0), or paired within a word, as in "Größe". Decoders differ in what they refuse, so none is asked.
 */
function looksChinese(bytes: Uint8Array): boolean {
  let chinese = 0;
  let western = 0;
  for (let i = 0; i < bytes.length && chinese + western < PROBE_BYTES; i++) {
    if (bytes[i] < 0x80) continue;
    const isInWord = isLetter(bytes[i - 1]) && isLetter(bytes[i + 2]);
    if (bytes[i] > 0xa0 && bytes[i + 1] > 0xa0 && !isInWord) chinese++;
    else western++;
    if (bytes[i + 1] >= 0x80) i++;
  }
  return chinese > 2 * western;
}

function encodingOf({ name, bytes }: Source): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  const probe = bytes.subarray(0, PROBE_BYTES);
  const [even, odd] = [0, 1].map((side) => probe.filter((byte, i) => byte === 0 && i % 2 === side).length);
  if (Math.max(even, odd) > probe.length / 4 && Math.min(even, odd) < probe.length / 50)
    return odd > even ? 'utf-16le' : 'utf-16be';
  if (
    probe.filter((byte) => byte < 9).length > probe.length / 100 ||
    /^%PDF/.test(String.fromCharCode(...probe.subarray(0, 4)))
  )
    throw new Error(`${name} is not a text file. Save the data as CSV and import that.`);
  if (isUtf8(bytes)) return 'utf-8';
  return looksChinese(bytes) ? 'gb18030' : 'windows-1252';
}

export function asText(source: Source): TextFile {
  return { ...source, encoding: encodingOf(source) };
}

/** Lines that are not empty, counted without parsing them. */
export function countLines(file: TextFile): number {
  let lines = 0;
  for (const [text] of piecesOf(file))
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1))
      if (text[at - 1] !== '\n') lines++;
  return lines;
}
