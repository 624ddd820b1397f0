import { once } from 'node:events';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { archiveUrl, SOURCES } from '../../src/benchmarks/sources';
import { investorBenchFiles, MADE_UP, zipOf } from '../../src/testing/archives';
import { gatherPacks } from './gather';
import { downloadPath, placesOf, SOURCE_IDS } from './places';

const ZIPS = Object.fromEntries(SOURCE_IDS.map((id) => [id, zipOf(MADE_UP[id]())]));

let folder;
let server;
let places;
let requests;
/** How the stand-in for GitHub answers. */
let answer;

beforeEach(async () => {
  folder = mkdtempSync(join(tmpdir(), 'tapebench-'));
  requests = [];
  answer = (response, zip) => response.end(zip);
  server = createServer(({ url }, response) => {
    // GitHub sends an archive's address on to another.
    if (!url.startsWith('/moved')) return response.writeHead(302, { location: `/moved${url}` }).end();
    requests.push(url);
    answer(response, ZIPS[SOURCE_IDS.find((id) => archiveUrl(SOURCES[id], '/moved') === url)]);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  places = placesOf(join(folder, 'project'), {
    TAPEBENCH_UPSTREAM_HOST: `http://127.0.0.1:${server.address().port}/`,
    TAPEBENCH_UPSTREAM_WAIT: '30',
  });
});

afterEach(() => {
  server.closeAllConnections();
  server.close();
  rmSync(folder, { recursive: true });
});

async function gather(change = {}, mayDownload = true) {
  const lines = [];
  // Whether a download is announced depends on the machine's speed.
  const say = (line) => line.startsWith('Downloading') || lines.push(line);
  const gathered = await gatherPacks({ ...places, ...change }, { mayDownload, say });
  return {
    lines,
    sources: gathered.map(({ source }) => source),
    packs: gathered.flatMap(({ packs }) => packs),
  };
}

function put(where, id, zip = ZIPS[id]) {
  mkdirSync(join(folder, where), { recursive: true });
  writeFileSync(join(folder, where, `${id}.zip`), zip);
  return { only: join(folder, where) };
}

function cachedFile(name) {
  const packs = join(places.cache, 'packs/investorbench');
  const [key, ...older] = readdirSync(packs);
  expect(older).toEqual([]);
  return join(
    packs,
    key,
    readdirSync(join(packs, key)).find((file) => file.includes(name)),
  );
}

test('the pinned commits are downloaded once, and converted once', async () => {
  const first = await gather();
  expect(first).toMatchObject({ lines: [], sources: SOURCE_IDS });
  expect(first.packs).toHaveLength(12);
  const { ino } = statSync(cachedFile('index.json'));

  expect((await gather()).packs.map(({ file }) => file)).toEqual(first.packs.map(({ file }) => file));
  expect(requests).toHaveLength(3);
  expect(statSync(cachedFile('index.json')).ino).toBe(ino);
});

test('the shared folder comes before a download', async () => {
  put('shared/upstream', 'stockbench');
  put('shared/upstream', 'investorbench');
  expect((await gather()).sources).toEqual(SOURCE_IDS);
  expect(requests).toEqual([expect.stringContaining('/HKUDS/AI-Trader/')]);
});

test('a named folder is the only place looked in, "none" is silent, and a test build stays off the network', async () => {
  put('shared/upstream', 'stockbench');
  expect(await gather(put('mine', 'investorbench'))).toMatchObject({
    sources: ['investorbench'],
    lines: [
      expect.stringContaining('has no stockbench.zip'),
      expect.stringContaining('has no ai-trader.zip'),
    ],
  });
  expect(await gather({ only: 'none' })).toMatchObject({ sources: [], lines: [] });
  expect((await gather({}, false)).sources).toEqual(['stockbench']);
  expect(requests).toEqual([]);
});

test.each([
  ['is not found', (response) => response.writeHead(404).end(), 'HTTP 404'],
  ['never starts', () => {}, 'no answer for 0.5 s'],
  ['stalls', (response, zip) => response.write(zip.slice(0, 99)), 'no answer for 0.5 s'],
  ['is hung up on', (response) => response.destroy(), 'could not be downloaded'],
  ['is cut short', (response, zip) => response.end(zip.slice(0, -99)), 'damaged, cut short'],
  ['is a login page', (response) => response.end('<html>'), 'damaged, cut short'],
])('a download that %s costs a line, and leaves nothing behind', async (_, failing, reason) => {
  answer = failing;
  const { lines, sources } = await gather(reason.startsWith('no answer') ? { patienceMs: 500 } : {});
  expect(sources).toEqual([]);
  expect(lines).toEqual(
    SOURCE_IDS.map((id) => expect.stringMatching(`^Building without ${SOURCES[id].name}: .*${reason}`)),
  );
  expect(existsSync(places.cache)).toBe(false);
});

test('a host that cannot be reached costs a line each', async () => {
  await once(server.close(), 'close');
  expect((await gather()).lines).toEqual(Array(3).fill(expect.stringContaining('ECONNREFUSED')));
});

test('damage in the cache is repaired', async () => {
  const { packs } = await gather();
  writeFileSync(cachedFile('btc'), 'damaged');
  writeFileSync(downloadPath('stockbench', places), 'damaged');
  expect((await gather()).sources).toEqual(['ai-trader', 'investorbench']);
  const hashed = ({ file, bytes }) => [file, bytes.length];
  expect((await gather()).packs.map(hashed)).toEqual(packs.map(hashed));
});

test('a change to the archive or to a converter makes the packs again', async () => {
  for (const code of ['datasets/build', 'src/importers/benchmarks'])
    cpSync(code, join(places.root, code), { recursive: true });
  const keys = new Set();
  const build = async (zip) => {
    await gather(put('mine', 'investorbench', zip));
    return keys.add(cachedFile('index.json')).size;
  };
  expect(await build(zipOf({ ...investorBenchFiles(), LICENSE: 'Other terms.' }))).toBe(1);
  expect(await build()).toBe(2);
  writeFileSync(join(places.root, 'src/importers/benchmarks/investorbench/headline.ts'), '// Changed.');
  expect(await build()).toBe(3);
  expect(await build()).toBe(3);
});

test('a wait that is no number is refused', () => {
  expect(() => placesOf('.', { TAPEBENCH_UPSTREAM_WAIT: 'long' })).toThrow('Give a number of seconds');
});
