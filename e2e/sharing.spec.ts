import { once } from 'node:events';
import { createServer } from 'node:http';
import { readLink } from '../src/share/link';
import {
  copyLink,
  csvLines,
  downloaded,
  exportedText,
  forgetEverything,
  importOwnData,
} from './support/sharing';
import { expect, test } from './support/test';
import {
  api,
  button,
  changeSettings,
  expectStatus,
  KEY,
  openRun,
  region,
  setUpModelRun,
  visit,
} from './support/workbench';

test.use({ holdsEditor: true });

const draftOf = (page) => page.evaluate(() => JSON.parse(localStorage['tapebench-draft'] ?? '{}').state);

test('a set-up link gives the same figures in a clean profile, and a damaged one changes nothing', async ({
  page,
}) => {
  const play = async () => {
    await page.getByLabel('Playback speed').selectOption('Max');
    await page
      .getByRole('button', { name: /^(Run|Play a scripted run)$/ })
      .first()
      .click();
    await expectStatus(page, 'finished');
    const [{ id }] = await api(page, 'runs');
    return { ...(await api(page, 'result', id)), id: '' };
  };
  await visit(page);
  await page.getByLabel('Agent', { exact: true }).selectOption('random');
  await changeSettings(page, { Market: { 'Last day': '2008-09-19' } });
  const link = await copyLink(page, 'Share');
  const sent = await play();
  expect(sent.totalSteps).toBe(14);

  await forgetEverything(page);
  await visit(page, link.slice(0, -9));
  await expect(page.getByRole('alert')).toContainText('cut short or changed');
  await visit(page, link);
  await expect(region(page, 'This link holds a set-up')).toContainText('2008-09-02 to 2008-09-19');
  expect([await draftOf(page), await api(page, 'runs')]).toEqual([undefined, []]);
  await expect(region(page, 'This link holds a set-up')).not.toContainText('FB');
  await page.setViewportSize({ width: 360, height: 640 });
  await button(page, 'Load it').click();
  await expect(button(page, 'Run')).toBeInViewport({ ratio: 1 });
  expect(await play()).toEqual(sent);
});

test("a model's links hold nothing private, call nobody, and warn before they replace edits", async ({
  page,
  site,
  standIn,
}) => {
  site.sendEditor();
  const type = async (text) => {
    await page.locator('.view-lines').click();
    await page.keyboard.press('ControlOrMeta+a');
    await page.keyboard.insertText(text);
  };
  await setUpModelRun(page, standIn);
  await type('From the teacher.');
  const links = [await copyLink(page, 'Share'), await copyLink(page, 'Share prompt')];
  const held = JSON.stringify(await Promise.all(links.map((link) => readLink(link.split('/')[2]))));
  expect(held).toContain('stand-in-small');
  expect(held).not.toMatch(new RegExp(`${KEY}|127\\.0|"(connection|toolServers|price|spendCap)"`));

  const { connection } = await draftOf(page);
  for (const link of links) {
    await type('My own.');
    await visit(page, link);
    await expect(page.getByRole('main').getByRole('alert')).toContainText('replaces your own edits');
    expect(Object.values((await draftOf(page)).edits)).toEqual(['My own.']);
    await button(page, 'Load it').click();
    await expect(page.locator('.view-lines')).toHaveText('From the teacher.');
  }
  expect([(await draftOf(page)).connection, standIn.calls]).toEqual([connection, []]);
});

test('a hosted run is fetched only after consent, and brings its dataset to a clean profile', async ({
  page,
  context,
}) => {
  await visit(page);
  const { id } = await api(page, 'run', { ...(await importOwnData(page)), agent: { kind: 'person' } });
  await api(page, 'decide', id, [{ action: 'buy', symbol: 'X', quantity: 10 }], 2);
  const file = await exportedText(page, id);

  const requests = [];
  let headers = {};
  const server = createServer((request, response) => {
    requests.push(request.headers);
    response.writeHead(200, headers).end(file);
  }).unref();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${server.address().port}`;
  await visit(page, '#/runs');
  await button(page, 'Link to a hosted file').click();
  await page.getByLabel('Address of the file').fill(`http://${host}/run.json`);
  const link = await copyLink(page, 'Copy link');

  await forgetEverything(page);
  await context.addCookies([{ name: 'visitor', value: 'known', url: `http://${host}` }]);
  await visit(page, link);
  await expect(region(page, 'This link points to a run file')).toContainText(host);
  expect(requests).toEqual([]);
  await button(page, 'Fetch and open').click();
  await expect(page.getByRole('alert')).toContainText('(CORS)');
  expect(await api(page, 'runs')).toEqual([]);
  headers = { 'access-control-allow-origin': '*' };
  await button(page, 'Fetch and open').click();
  await expect(button(region(page, 'Chart'), 'X')).toBeVisible();
  await expect(region(page, 'Chart').getByRole('alert')).toHaveCount(0);
  expect(requests.filter(({ cookie, referer }) => cookie || referer)).toEqual([]);
  server.close();

  // Ten shares from 10 to 15, and then with a fee of 2.
  expect(await api(page, 'decide', id, [], 9)).toMatchObject({ status: 'finished', finalEquity: 1050 });
  expect((await api(page, 'reprice', id, { minimumFee: 2 })).finalEquity).toBe(1048);
});

test('tables export as CSV in which text stays text, and the chart as PNG', async ({ page }) => {
  await visit(page);
  const terms = await importOwnData(page);
  const orders = [
    { step: 1, action: 'buy', symbol: 'X', quantity: 10 },
    { step: 2, action: 'sell', symbol: 'X', quantity: 10 },
  ];
  // Ten shares from 12 to 9 lose 30, an eighth of 240.
  const { id } = await api(page, 'run', {
    ...terms,
    cash: 240,
    name: '=1+1',
    agent: { kind: 'orders', orders },
  });
  await visit(page, '#/runs');
  const [, row] = await csvLines(page, 'Runs');
  expect(row).toMatch(/^"'=1\+1",Order list,.*,4,4,-0\.125,0\.125,0,USD,/);

  await openRun(page, id);
  await page.getByRole('tab', { name: 'All fills' }).click();
  expect((await csvLines(page, 'Fills')).slice(1)).toEqual([
    '2,2024-01-17T00:00:00.000Z,X,buy,10,12,12,120,0,0,0,0,0,USD,10',
    '3,2024-01-18T00:00:00.000Z,X,sell,10,9,9,90,0,0,0,0,0,USD,0',
  ]);

  await visit(page, `#/data/${terms.dataset}`);
  expect(await csvLines(page, 'Coverage')).toEqual([
    'Symbol,First,Last,Bars,Missing',
    'X,2024-01-16,2024-01-19,4,0',
  ]);
  const image = await downloaded(page, page.getByRole('button', { name: 'Save as PNG' }));
  expect(image.toString('latin1', 1, 4)).toBe('PNG');
});
