// Writes today's storage, run files and links to e2e/fixtures/$FIXTURE, for later versions to open.
import { mkdir, writeFile } from 'node:fs/promises';
import { gzipSync } from 'node:zlib';
import { judging, trading } from '../src/testing/livemace/stand-in';
import { startMcpServer } from './stand-in/mcp-server';
import { HOLD } from './stand-in/server';
import { copyLink, exportedText } from './support/sharing';
import { readStorage } from './support/storage-dump';
import { expect, test } from './support/test';
import { api, button, connectByScript, modelSpec, openRun, region, visit } from './support/workbench';

/** Runs on an imported and a generated dataset, with margin, guardrails, disturbances, a summary and a person. */
async function roughRuns(page, standIn) {
  const rows = [100, 100, 96, 70, 70, 70].map((price, day) => `2024-01-${15 + day},X,${price}`);
  const csv = ['Date,Symbol,Close', ...rows, '2024-01-15,GONE,5', '2024-03-01,X,70'].join('\n');
  const imported = await page.evaluate(
    (text) => window.tapebench.importFiles([new File([text], 'mine.csv')]),
    csv,
  );
  const generated = await api(page, 'generate', {
    venue: 'crypto-margin',
    symbols: 2,
    interval: '1h',
    days: 2,
  });
  const [coin] = (await api(page, 'datasets')).find(({ id }) => id === generated.id).symbols;
  const buy = (step, symbol, quantity) => ({ step, action: 'buy', symbol, quantity });
  standIn.answer = () => JSON.stringify({ action: 'sell', symbol: coin, quantity: 0.5 });
  const byHand = await api(page, 'run', { dataset: imported.id, agent: { kind: 'person' } });
  return [
    await api(page, 'run', {
      dataset: imported.id,
      rules: { maxLeverage: 4 },
      guardrails: { dailyLoss: 0.05 },
      agent: { kind: 'orders', orders: [buy(0, 'X', 3500)] },
    }),
    await api(page, 'run', {
      dataset: generated.id,
      guardrails: { tradesPerDay: 3 },
      disturbances: { maintenance: 0.1, halts: 0.1, timeouts: 0.5, newsDelayBars: 2, shuffle: true },
      agent: modelSpec({ history: 'summary', historySteps: 3, decideEvery: 6, historyBars: 2 }).agent,
    }),
    await api(page, 'decide', byHand.id, [{ action: 'buy', symbol: 'GONE', quantity: 10 }], 99),
  ];
}

/** Each scaffold, on built-in data, with a tool server and embeddings. */
async function benchmarkRuns(page, standIn) {
  const mcp = await startMcpServer();
  await api(page, 'connectTools', { id: 'desk', url: mcp.url });
  const run = (benchmark, agent, answer) => {
    standIn.answer = answer;
    return api(
      page,
      'run',
      modelSpec(agent, { benchmark, dataset: 'us-tech', symbols: ['AAPL'], end: '2008-09-03' }),
    );
  };
  const decisions = { AAPL: { action: 'increase', target_cash_amount: 5000 }, NONE: { action: 'hold' } };
  const toolCalls = [
    { name: 'weather', input: { city: 'Oslo' } },
    { name: 'buy', input: { symbol: 'AAPL', amount: 1 } },
  ];
  const results = [
    await run('stockbench', {}, () => JSON.stringify({ stocks_need_fundamental: ['AAPL'], decisions })),
    await run('ai-trader-us', { toolServers: ['desk'] }, ({ messages }) =>
      messages.length > 2 ? '<FINISH_SIGNAL>' : { toolCalls },
    ),
    await run(
      'investorbench',
      { options: { warmUpBars: 2, embeddingModel: 'embedder' } },
      () => '{"investment_decision": "sell", "summary_reason": "Down."}',
    ),
  ];
  await mcp.close();
  return results;
}

/** A blind run with a fork, a pin, a judge and a probe; an experiment that its budget paused; held-out days. */
async function promptLab(page, standIn) {
  const price = { input: 1, output: 2 };
  standIn.answer = () => '{"action": "buy", "symbol": "ASSET01", "quantity": 20, "reason": "Earnings beat."}';
  const spec = modelSpec({ prompt: 'Blind.', price }, { blind: true, news: false, promptName: 'lab' });
  const parent = await api(page, 'run', spec);
  standIn.answer = () => HOLD;
  const fork = await api(page, 'fork', parent.id, 2, { prompt: 'Forked.' });
  await api(page, 'pin', parent.id, 1, [{ kind: 'holds' }, { kind: 'mentions', words: 'nothing' }]);
  await api(page, 'rerunPins', { prompt: 'Pinned.', promptName: 'lab' });
  standIn.answer = () => '{"invented": [{"quote": "Earnings beat", "why": "No news."}], "answer": "A"}';
  await api(page, 'judgeFindings', parent.id, { connection: 'local', model: 'judge', cap: null });
  await api(page, 'probe', { ...spec, symbols: ['AAPL', 'IBM'] });
  standIn.answer = () => HOLD;
  const levels = [1, 2].map((seed) => ({ label: `seed ${seed}`, patch: { seed } }));
  const grid = {
    name: 'Paused',
    base: modelSpec({ price, maxOutputTokens: 16 }),
    axes: [{ name: 'Seed', levels }],
  };
  const experiment = await api(page, 'experiment', grid, { budget: 0.011, concurrency: 1 });
  expect(experiment).toMatchObject({
    status: 'paused',
    cells: [{ status: 'finished' }, { status: 'paused' }],
  });
  await api(page, 'holdOut', { dataset: 'us-tech', start: '2012-01-03', end: '2012-12-31' });
  await visit(page, '#/experiments');
  await page.getByLabel('Bars in each').fill('7');
  const lab = {
    pins: await api(page, 'pins'),
    findings: await api(page, 'findings', parent.id),
    spend: experiment.spend,
  };
  return { runs: [parent, fork], lab };
}

/** LiveMACE's four mechanisms, one of them judged; leverage by order; and an agent in JavaScript. */
async function liveMaceRuns(page, standIn) {
  const market = { dataset: 'us-tech', symbols: ['AAPL', 'IBM'], end: '2008-09-03' };
  const runs = [];
  standIn.answer = trading;
  for (const name of ['rules', 'tools', 'memory', 'multi-agent'])
    runs.push(
      await api(page, 'run', modelSpec({ model: 'good' }, { ...market, benchmark: `livemace-${name}` })),
    );
  standIn.answer = judging(() => 4);
  await api(page, 'judgeProcess', runs[0].id, { connection: 'local', model: 'judge', cap: null });
  const code =
    "function decide(now) { console.log(now.step); return [{ action: 'buy', symbol: 'IBM', quantity: 5, leverage: 3 }]; }";
  const own = {
    benchmark: 'livemace-base',
    venue: 'crypto-margin',
    start: '2008-09-02',
    agent: { kind: 'own', code },
  };
  return [
    await api(page, 'result', runs[0].id),
    ...runs.slice(1),
    await api(page, 'run', { ...market, ...own }),
  ];
}

/** One of each kind that needs no host, and the sentence that the cost lab's shows. */
async function links(page, runId) {
  const setup = await copyLink(page, 'Share');
  const prompt = await copyLink(page, 'Share prompt');
  await visit(page, `#/lab/${runId}`);
  const sentence = await region(page, 'Result').textContent();
  const lab = { link: await copyLink(page, 'Copy link'), sentence };
  await visit(page, '#/book');
  await page.getByRole('slider', { name: 'Size', exact: true }).press('ArrowRight');
  const book = await copyLink(page, 'Copy link');
  await visit(page, '#/lessons/lucky-trade');
  return { setup, prompt, lab, book, lesson: await copyLink(page, 'Copy link') };
}

async function editLesson(page) {
  await visit(page, '#/lessons/lucky-trade');
  await button(page, 'Edit').click();
  await page.getByRole('textbox', { name: 'Text', exact: true }).fill('A lesson from the fixture.');
  await button(page, 'Play').click();
}

test('make format fixtures', async ({ page, standIn }) => {
  expect(process.env.FIXTURE, 'Name the new folder in FIXTURE').toBeTruthy();
  const folder = `e2e/fixtures/${process.env.FIXTURE}`;
  const order = (action, symbol, quantity, more) => ({
    action,
    symbol,
    quantity,
    reason: 'For the fixture.',
    ...more,
  });
  // Between them, these give every kind of event.
  const replies = [
    JSON.stringify(order('buy', 'MSFT', 99_999)),
    {
      reasoning: 'A dividend and a split are coming.',
      text: JSON.stringify([
        order('buy', 'MSFT', 100),
        order('buy', 'AAPL', 100),
        order('sell', 'MSFT', 50, { order_type: 'stop', stop_price: 29 }),
        order('sell', 'AAPL', 50, { order_type: 'limit', limit_price: 70 }),
        order('buy', 'AAPL', 10, { order_type: 'limit', limit_price: 20 }),
      ]),
    },
    ...['No JSON.', 'Nor here.', 'Nor here.'],
    '{"action": "cancel", "order_id": 5}',
    ...[HOLD, JSON.stringify(order('buy', 'IBM', 100)), { status: 402, body: '' }],
  ];
  standIn.answer = ({ number }) => replies[number];
  await visit(page);
  await connectByScript(page, standIn);
  const agent = { prompt: 'A prompt from the fixture.', price: { input: 1, output: 2 } };
  const events = { name: 'Finished', symbols: ['AAPL', 'MSFT'], start: '2004-11-12', end: '2005-02-28' };
  const results = [
    await api(page, 'run', modelSpec({ ...agent, decideEvery: 20 }, events)),
    await api(page, 'run', modelSpec(agent, { name: 'Paused', spendCap: 5 })),
    await api(page, 'run', {
      name: 'Scripted',
      start: '2008-09-02',
      end: '2008-09-12',
      agent: { kind: 'demo' },
    }),
    await api(page, 'run', {
      name: 'Rejected',
      start: '2008-09-02',
      end: '2008-09-02',
      agent: { kind: 'orders', orders: [{ step: 0, ...order('sell', 'IBM', 1) }] },
    }),
  ];
  expect(results.map(({ status }) => status)).toEqual(['finished', 'paused', 'finished', 'finished']);
  const rough = await roughRuns(page, standIn);
  results.push(...rough);
  results.push(...(await benchmarkRuns(page, standIn)));
  const { runs, lab } = await promptLab(page, standIn);
  const liveMace = await liveMaceRuns(page, standIn);
  results.push(...runs, ...liveMace);
  await editLesson(page);
  await openRun(page, results[0].id);
  await button(page, 'Load it').click();
  await button(page, 'Switch to the light theme').click();

  // The stand-in's port will be someone else's by the time that the fixture is opened.
  await api(page, 'connect', {
    id: 'local',
    provider: 'openai',
    baseUrl: 'http://127.0.0.1:1/v1',
    apiKey: 'forgotten-on-reload',
  });
  await mkdir('e2e/fixtures', { recursive: true });
  await mkdir(folder);
  await writeFile(`${folder}/storage.json.gz`, gzipSync(JSON.stringify(await readStorage(page))));
  await writeFile(`${folder}/run.tapebench.json`, await exportedText(page, results[0].id));
  await writeFile(`${folder}/own-data.tapebench.json`, await exportedText(page, rough[0].id));
  await writeFile(`${folder}/judged.tapebench.json`, await exportedText(page, liveMace[0].id));
  await writeFile(`${folder}/fork.tapebench.json`, await exportedText(page, runs[1].id));
  await writeFile(
    `${folder}/prompts.json`,
    await page.evaluate(async () => (await window.tapebench.exportPrompts()).text()),
  );
  await writeFile(`${folder}/prompt-lab.json`, `${JSON.stringify(lab, null, 1)}\n`);
  await writeFile(`${folder}/links.json`, `${JSON.stringify(await links(page, results[0].id), null, 1)}\n`);
  await writeFile(`${folder}/results.json`, `${JSON.stringify(results, null, 1)}\n`);
});
