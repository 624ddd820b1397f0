// A link carries its contents after the #, so no server ever sees them: "<version>.<zlib JSON in base64url>".
import { z } from '../schema';

const VERSION = 1;
const MOST_BYTES = 4_000_000;

export const DAMAGED_LINK = 'This link is damaged';

const envelopeSchema = z.object({ kind: z.string(), body: z.unknown() });
export type LinkContents = z.infer<typeof envelopeSchema>;

async function through(bytes: BlobPart, stream: CompressionStream | DecompressionStream): Promise<Blob> {
  const reader = new Blob([bytes]).stream().pipeThrough(stream).getReader();
  const chunks: BlobPart[] = [];
  let size = 0;
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    size += read.value.length;
    if (size > MOST_BYTES) throw new RangeError('Too large');
    chunks.push(read.value);
  }
  return new Blob(chunks);
}

export async function writeLink(contents: LinkContents): Promise<string> {
  const json = new TextEncoder().encode(JSON.stringify(contents));
  if (json.length > MOST_BYTES) throw new Error('This is too large for a link. Export it as a file.');
  const bytes = new Uint8Array(await (await through(json, new CompressionStream('deflate'))).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return `${VERSION}.${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
}

/** Its checksum catches a link that was cut or mistyped. The body is still to be checked. */
export async function readLink(text: string): Promise<LinkContents> {
  const [, version, payload] = /^(\d+)\.(.*)$/s.exec(text) ?? [];
  if (Number(version) > VERSION)
    throw new Error(
      `This link has format version ${version}, from a newer Tapebench. This one reads up to version ${VERSION}.`,
    );
  try {
    if (Number(version) !== VERSION) throw new Error('No version');
    const binary = atob(payload.replaceAll('-', '+').replaceAll('_', '/'));
    const json = await through(
      Uint8Array.from(binary, (character) => character.charCodeAt(0)),
      new DecompressionStream('deflate'),
    );
    return envelopeSchema.parse(JSON.parse(await json.text()));
  } catch (error) {
    throw new Error(
      `${DAMAGED_LINK}: ${error instanceof RangeError ? 'it holds more than a link may' : 'it was cut short or changed on its way'}.`,
    );
  }
}
