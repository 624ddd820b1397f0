import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import Papa from 'papaparse';
import { startMcpServer } from './stand-in/mcp-server';
import { startStandIn } from './stand-in/server';
import { test as base } from './support/live-market';
import { startBystander, watch } from './support/lookout';
import { FORMULA, KEYS, MARKS, useEverything } from './support/planted';
import { readStorage } from './support/storage-dump';
import { expect } from './support/test';
import { tour } from './support/tour';
import { unfold } from './support/unfold';
import { visit } from './support/workbench';

const test = base.extend({
  servers: async ({ standIn, live }, use) => {
    const [held, bystander, ...tools] = await Promise.all([
      startStandIn(),
      startBystander(),
      startMcpServer(),
      startMcpServer(),
    ]);
    await use({
      live,
      bystander,
      models: { kept: standIn, held },
      tools: { kept: tools[0], held: tools[1] },
    });
    for (const server of [held, bystander, ...tools]) await server.close();
  },
});

const HANDS_OVER =
  /saveFile\(|saveCsv\(|savePng\(|<(CsvButton|PngButton|CopyLink)\b|clipboard\??\.write|createObjectURL|\bprint\(\)|navigator\.share|showSaveFilePicker/;

/** Each file that hands something over, and what the tour must get from it. A new one fails the test until it is here. */
const EXITS = {
  'book/book-screen.tsx': /^book link/,
  'class/class-table.tsx': /^Class\.csv/,
  'compare/board-view.tsx': /^Leaderboard\.csv/,
  'compare/metric-table.tsx': /^Return-and-behaviour\.csv/,
  'data/dataset-chart.tsx': /-to-[\d-]+\.png/,
  'data/dataset-tables.tsx': /^Coverage.*csv/,
  'data/news-table.tsx': /^News.*csv/,
  'lab/lab-link.tsx': /^lab link/,
  'lab/standings.tsx': /^Ranking\.csv/,
  'lessons/copy-lesson-link.tsx': /^lesson link/,
  'lessons/editor.tsx': /\.lesson\.json/,
  'process/gains-panel.tsx': /^Base-against-mechanism\.csv/,
  'process/score-table.tsx': /^Process-scores\.csv/,
  'prompts/version-detail.tsx': /\.prompts\.json/,
  'runs/run-row.tsx': /^Fork.*\.tapebench\.json/,
  'runs/runs-screen.tsx': /^Runs\.csv/,
  'share/copy-link.tsx': / link$/,
  'share/draft-links.tsx': /^setup link/,
  'share/hosted-link.tsx': /^run-file link/,
  'shared/export-buttons.tsx': /\.csv/,
  'shared/figure-panel.tsx': /^Net-return-by-cost\.png/,
  'shared/messages.tsx': /^copy/,
  'shared/save.ts': /\.png/,
  'storage/storage-dialog.tsx': /backup.*zip/,
  'workbench/baseline-table.tsx': /baselines\.csv/,
  'workbench/book/all-fills.tsx': /^Fills.*csv/,
  'workbench/chart/chart-panel.tsx': /^planted.*png/,
  'workbench/ticket/hand-in.tsx': /\.tapebench\.json/,
  'workbench/ticket/standing.tsx': /^Your-result\.csv/,
};

const keysIn = (text, marks = MARKS) => Object.keys(marks).filter((name) => text.includes(marks[name]));
const secretsIn = (text, marks) => keysIn(text, marks).filter((name) => name !== 'control');

test.use({ holdsLuck: false });

test('every way out of the page is on the tour, and the search sees through packing', () => {
  const sources = readdirSync('src', { recursive: true })
    .map((file) => file.replaceAll('\\', '/'))
    .filter(
      (file) => /(?<!\.test)\.tsx?$/.test(file) && HANDS_OVER.test(readFileSync(`src/${file}`, 'utf8')),
    );
  expect(sources.sort()).toEqual(Object.keys(EXITS).map((file) => `ui/${file}`));

  const packed = gzipSync(JSON.stringify({ file: gzipSync(KEYS.heldFeed).toString('base64url') }));
  expect(keysIn(unfold(zipSync({ packed })))).toEqual(['heldFeed']);
});

test('planted keys go nowhere, and planted markup stays text', async ({ page, servers }) => {
  test.slow();
  page.setDefaultTimeout(20_000);
  const report = await watch(page);
  await visit(page);
  await tour(page, await useEverything(page, servers));
  const { exits, shown, elements, logged, addresses, requests } = await report();
  const files = exits.map(({ name, bytes }) => {
    const text = unfold(bytes);
    return { name: name === 'link' ? `${/"kind":"([\w-]+)"/.exec(text)[1]} link` : name, text, bytes };
  });
  const named = (pattern) => files.filter(({ name }) => pattern.test(name));

  await test.step('no export, link or log holds a key', () => {
    expect.soft(Object.keys(EXITS).filter((source) => named(EXITS[source]).length === 0)).toEqual([]);
    for (const { name, text } of files) expect.soft(secretsIn(text), name).toEqual([]);
    expect.soft(secretsIn([...logged, ...addresses.map(unfold)].join())).toEqual([]);
    // While a reply streams in, the start of a key cannot be told from other text.
    expect.soft(secretsIn(shown, KEYS)).toEqual([]);
    // The search finds the key that nothing hides, and the servers' echoes did arrive.
    for (const kind of [/^setup link/, /^prompt link/, /\.prompts\.json/, /\.tapebench\.json/, /\.zip/])
      expect
        .soft(
          keysIn(
            named(kind)
              .map(({ text }) => text)
              .join(),
          ),
          String(kind),
        )
        .toContain('control');
    expect.soft(shown).toContain('[key]');
  });

  await test.step('only a remembered key is stored, and in one place', async () => {
    const { stores, localStorage } = await readStorage(page);
    const others = await page.evaluate(() => [{ ...sessionStorage }, document.cookie, history.state]);
    const places = Object.entries({ ...stores, localStorage, others });
    const found = places.flatMap(([place, rows]) =>
      secretsIn(unfold(JSON.stringify(rows))).map((key) => `${place}: ${key}`),
    );
    expect
      .soft(found)
      .toEqual(['connections: keptModel', 'feeds: keptFeed', 'feeds: keptFeedId', 'toolServers: keptTools']);
    expect.soft(keysIn(unfold(JSON.stringify(stores.texts)))).toEqual(['control']);
  });

  await test.step('a key is sent to its own address alone', () => {
    const { models, tools, live, bystander } = servers;
    const homes = {
      keptModel: models.kept.url,
      heldModel: models.held.url,
      keptFeed: `${live.feeds.url}/v`,
      keptFeedId: `${live.feeds.url}/v`,
      heldFeed: `${live.feeds.url}/query`,
      keptTools: tools.kept.url,
      heldTools: tools.held.url,
    };
    const sent = requests.flatMap(({ url, text }) =>
      secretsIn(unfold(text)).map((key) => (url.startsWith(homes[key]) ? key : `${key} to ${url}`)),
    );
    expect.soft(new Set(sent)).toEqual(new Set(Object.keys(homes)));
    expect.soft(bystander.paths).toEqual([]);
    expect.soft(models.kept.embeddings).not.toEqual([]);
  });

  await test.step('markup made no element, request or formula', async () => {
    expect.soft(elements).toEqual([]);
    expect.soft(requests.filter(({ url }) => url.includes('planted'))).toEqual([]);
    const cells = named(/\.csv$/).flatMap(({ bytes }) =>
      Papa.parse(bytes.toString(), { delimiter: ',' }).data.flat(),
    );
    expect.soft(cells.filter((cell) => /^\s*[=@+]/.test(cell))).toEqual([]);
    expect.soft(cells).toContain(`'${FORMULA}`);
    await page.evaluate(() => document.body.insertAdjacentHTML('beforeend', '<p><img></p>'));
    expect((await report()).elements).toContain('<img>');
  });
});
