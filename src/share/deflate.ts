// Bytes as short text that is safe in an address: zlib, then base64url. Zlib's checksum catches damage.

/** Throws a RangeError as soon as there is more than `mostBytes`. */
export async function collect(stream: ReadableStream<BufferSource>, mostBytes = Infinity): Promise<Blob> {
  const reader = stream.getReader();
  const chunks: BlobPart[] = [];
  let size = 0;
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    size += read.value.byteLength;
    if (size > mostBytes) {
      await reader.cancel();
      throw new RangeError('Too large');
    }
    chunks.push(read.value);
  }
  return new Blob(chunks);
}

/** A multiple of three, so that the pieces of base64 join up. */
const PIECE = 3 * 4096;

export async function deflate(content: Blob): Promise<string> {
  const packed = await collect(content.stream().pipeThrough(new CompressionStream('deflate')));
  const bytes = new Uint8Array(await packed.arrayBuffer());
  let base64 = '';
  for (let at = 0; at < bytes.length; at += PIECE)
    base64 += btoa(String.fromCharCode(...bytes.subarray(at, at + PIECE)));
  return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

export async function inflate(text: string, mostBytes: number): Promise<Blob> {
  const binary = atob(text.replaceAll('-', '+').replaceAll('_', '/'));
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return collect(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate')), mostBytes);
}
