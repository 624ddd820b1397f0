// The embedding endpoints. A vector counts its text's words, so texts that share words lie close.
import { createHash } from 'node:crypto';

const DIMENSIONS = 256;

export function vectorOf(text) {
  const vector = new Array(DIMENSIONS).fill(0);
  for (const word of text.toLowerCase().match(/[\p{L}\d]+/gu) ?? []) {
    const [place, sign] = createHash('sha256').update(word).digest();
    vector[place] += sign % 2 ? 0.25 : -0.25;
  }
  return vector;
}

const textOf = ({ content }) => content.parts[0].text;

export const EMBEDDING_FORMATS = [
  {
    protocol: 'chat',
    matches: (path) => path === '/v1/embeddings',
    textsOf: (body) => [body.input].flat(),
    reply(vectors, texts) {
      const tokens = texts.join(' ').split(/\s+/).length;
      return {
        data: vectors.map((embedding, index) => ({ index, embedding })),
        usage: { prompt_tokens: tokens, total_tokens: tokens },
      };
    },
  },
  {
    protocol: 'gemini',
    matches: (path) => path.endsWith(':batchEmbedContents'),
    textsOf: (body) => body.requests.map(textOf),
    reply: (vectors) => ({ embeddings: vectors.map((values) => ({ values })) }),
  },
  {
    protocol: 'gemini',
    matches: (path) => path.endsWith(':embedContent'),
    textsOf: (body) => [textOf(body)],
    reply: ([values]) => ({ embedding: { values } }),
  },
];

export function faultInTexts(texts) {
  if (texts.length > 100) return 'at most 100 texts can be in one batch';
  if (texts.some((text) => !text)) return 'an input cannot be empty';
  return texts.some((text) => Buffer.byteLength(text) > 8192) ? 'maximum context length is 8192' : undefined;
}
