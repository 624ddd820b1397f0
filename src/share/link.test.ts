import { deflateSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { readLink, writeLink } from './link';

const CONTENTS = { kind: 'prompt', body: { text: 'Kaufe günstig, 低买高卖 {{ cash }}' } };
const linkOf = (text) => `1.${deflateSync(text).toString('base64url')}`;

describe('a link', () => {
  it('gives back what it was given, in characters that an address keeps', async () => {
    // Long enough for several pieces of base64.
    const body = Array.from({ length: 20_000 }, (_, at) => Math.sin(at));
    for (const contents of [CONTENTS, { kind: 'long', body }]) {
      const link = await writeLink(contents);
      expect(link).toMatch(/^1\.[\w-]+$/);
      expect(await readLink(link)).toEqual(contents);
    }
  });

  it('is refused wherever it is cut', async () => {
    const link = await writeLink(CONTENTS);
    for (let end = 0; end < link.length; end++)
      await expect(readLink(link.slice(0, end))).rejects.toThrow('cut short or changed');
  });

  it('is never read as something else when a character changes', async () => {
    const link = await writeLink(CONTENTS);
    for (let at = 2; at < link.length; at++) {
      const changed = link.slice(0, at) + (link[at] === 'A' ? 'B' : 'A') + link.slice(at + 1);
      // A few bits are padding.
      expect([CONTENTS, 'This link is damaged: it was cut short or changed on its way.']).toContainEqual(
        await readLink(changed).catch((error) => error.message),
      );
    }
  });

  it('says when it is from a newer version', async () => {
    await expect(readLink('2.anything')).rejects.toThrow('format version 2, from a newer Tapebench');
  });

  it('is neither written nor unpacked beyond 4 MB', async () => {
    const contents = { kind: 'prompt', body: 'x'.repeat(4_000_000) };
    await expect(writeLink(contents)).rejects.toThrow('too large for a link');
    await expect(readLink(linkOf(JSON.stringify(contents)))).rejects.toThrow('more than a link may');
  });
});
