import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { gate } from '../stand-in/server';

const SUB_PATH = '/some/sub-path/';
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };

/** No other script is as large. */
const EDITOR_BYTES = 2e6;

export const readBuilt = (file) => readFile(join('dist', file)).catch(() => undefined);

/** Serves dist/ as the plainest static host would: under a sub-path, with no fallback and no special headers. */
export async function hostSite(read = readBuilt, headers = {}) {
  let editor;
  let luck;
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://localhost');
    const file = pathname.startsWith(SUB_PATH) && (pathname.slice(SUB_PATH.length) || 'index.html');
    const body = file && (await read(file));
    if (body?.length > EDITOR_BYTES && file.endsWith('.js')) await editor?.hold;
    if (body && /luck\.worker-/.test(file)) await luck?.hold;
    response.writeHead(body ? 200 : 404, {
      'content-type': (body && TYPES[extname(file)]) || 'text/plain',
      ...headers,
    });
    if (body && /engine\.worker-/.test(file)) response.write(site.workerPrelude?.() ?? '');
    response.end(body || 'Not found');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const site = {
    /** Gives a script to run before the engine's. */
    workerPrelude: undefined,
    /** Monaco takes a second of each visit, so tests with no use for it leave it on its way. */
    holdEditor() {
      editor = gate();
    },
    sendEditor: () => editor?.release(),
    /** So does the crowd that is played for each run on screen. */
    holdLuck() {
      luck = gate();
    },
    sendLuck: () => luck?.release(),
    url: `http://127.0.0.1:${server.address().port}${SUB_PATH}`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
  return site;
}
