import { readFile } from 'node:fs/promises';
import { gate, HOLD } from './stand-in/server';
import { expectAccessible } from './support/access';
import { BUY } from './support/faults';
import { expect, test } from './support/test';
import {
  api,
  button,
  connectByScript,
  expectStatus,
  figure,
  modelSpec,
  openRun,
  region,
  setUpModelRun,
  stepTitle,
  visit,
} from './support/workbench';

test.use({ holdsEditor: true });

/** Makes the stand-in stall in the middle of one reply. */
function stallAt(standIn, stalled) {
  const { hold, release } = gate();
  standIn.answer = ({ number }) => ({
    text: BUY,
    reasoning: `Call ${number}.`,
    hold: number === stalled ? hold : undefined,
  });
  return release;
}

test('step, resume, pause and stop', async ({ page, standIn }) => {
  const release = stallAt(standIn, 1);
  await setUpModelRun(page, standIn);
  await button(page, 'Step').click();
  await expectStatus(page, 'paused');
  await expect(stepTitle(page)).toHaveText('Step 1');

  await button(page, 'Resume').click();
  await expect(region(page, 'Live reply')).toContainText('Call 1.');
  await button(page, 'Pause').click();
  await expect(button(page, 'Pausing after this reply…')).toBeVisible();
  // The worker answers in order, so once this returns it has heard the pause.
  await api(page, 'runs');
  release();
  await expectStatus(page, 'paused');
  await expect(stepTitle(page)).toHaveText('Step 2');

  stallAt(standIn, 2);
  await button(page, 'Resume').click();
  await expect(region(page, 'Live reply')).toContainText('Call 2.');
  await button(page, 'Stop').click();
  await expectStatus(page, 'stopped');
  await expect(stepTitle(page)).toHaveText('Step 2');
  expect(standIn.calls).toHaveLength(3);
});

test('the same set-up again comes from the tape, until the user asks afresh', async ({ page, standIn }) => {
  await setUpModelRun(page, standIn);
  await button(page, 'Run').click();
  await expectStatus(page, 'finished');
  await button(page, 'Run').click();
  await expect(region(page, 'Inspector')).toContainText("Every reply came from an earlier run's tape");
  expect(standIn.calls).toHaveLength(4);
  await button(page, 'Ask the model afresh next time').click();
  await expect(region(page, 'Set-up')).toContainText('had another set-up');
  await button(page, 'Run').click();
  await expect.poll(() => standIn.calls.length).toBe(8);
});

test('saved runs can be opened, renamed, exported, deleted and imported', async ({ page, standIn, site }) => {
  site.sendEditor();
  standIn.answer = ({ number }) => (number === 0 ? BUY : HOLD);
  await visit(page);
  await connectByScript(page, standIn);
  const original = await api(page, 'run', modelSpec({ prompt: 'Buy once.' }, { costs: 'none' }));
  const runs = page.getByRole('link', { name: 'Runs' });
  await runs.click();
  await button(page, 'Rename').click();
  await page.getByLabel('Name of the run').fill('First <b>try</b>');
  await page.keyboard.press('Enter');
  const link = page.getByRole('link', { name: 'First <b>try</b>' });
  await expect(link).toBeVisible();

  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Export').click()]);
  expect(download.suggestedFilename()).toBe('First-b-try-b.tapebench.json');
  const buffer = await readFile(await download.path());
  // As after a refused import, with no held write to say when there is room again.
  await page.evaluate(() => new BroadcastChannel('tapebench-storage').postMessage('full'));
  await expect(page.getByText('storage is full')).toBeVisible();
  await button(page, 'Delete').click();
  await button(page.getByRole('dialog'), 'Delete').click();
  await expect(page.getByText('No runs yet.')).toBeVisible();
  await expect(page.getByText('storage is full')).toHaveCount(0);

  const mimeType = 'application/json';
  await page.locator('input[type=file]').setInputFiles([
    { name: 'cut.json', mimeType, buffer: buffer.subarray(0, 500) },
    { name: 'good.json', mimeType, buffer },
  ]);
  await expect(region(page, 'Saved runs').getByRole('alert')).toContainText(
    'cut.json was not imported. The run file is damaged',
  );
  await link.click();
  // 10 × (160.18 − 172.40) on $100,000
  await expect(figure(page, 'Net return')).toHaveText('−0.12%');
  expect(await api(page, 'result', original.id)).toEqual({ ...original, name: 'First <b>try</b>' });

  await button(page, 'Load it').click();
  await expect(page.locator('.view-lines')).toHaveText('Buy once.');
  await expect(page.getByLabel('Costs')).toHaveValue('none');
  expect(standIn.calls).toHaveLength(4);
});

test('an imported run calls no model until the user has agreed', async ({ page, standIn }) => {
  standIn.answer = ({ number }) => (number === 1 ? { status: 402, body: '' } : HOLD);
  await visit(page);
  await connectByScript(page, standIn);
  const paused = await api(page, 'run', modelSpec());
  const copy = await page.evaluate(
    async (id) => window.tapebench.importRun(await window.tapebench.exportRun(id)),
    paused.id,
  );
  await openRun(page, copy.id);
  await button(page, 'Resume').click();
  await expect(page.getByRole('dialog')).toContainText('call stand-in-small through your connection "local"');
  expect(standIn.calls).toHaveLength(2);
  await expectAccessible(page);
  await button(page.getByRole('dialog'), 'Resume').click();
  await expectStatus(page, 'finished');
});

test('the list tells edits apart, and shows costs, failed steps and replies from a tape', async ({
  page,
  standIn,
}) => {
  standIn.answer = ({ number }) => (number % 6 < 3 ? BUY : 'No JSON.');
  await visit(page);
  await connectByScript(page, standIn);
  const costs = { minimumFee: 2 };
  for (const prompt of ['One.', 'Two.', 'Two.']) await api(page, 'run', modelSpec({ prompt }, { costs }));
  const [third, second, first] = (await api(page, 'runs')).map(({ name }) => name);
  expect(first).toMatch(/standard v2/);
  expect(second).not.toBe(first);
  expect(third).toBe(second);

  await page.getByRole('link', { name: 'Runs' }).click();
  const newest = page.getByRole('row').nth(1);
  await expect(newest).toContainText('from tape');
  await expect(page.getByText('from tape')).toHaveCount(1);
  // Three purchases at the $2 minimum, then a step of three bad replies.
  await expect(newest.getByRole('cell').nth(5)).toHaveText('$6.00');
  await expect(newest.getByRole('cell').nth(6)).toHaveText('1');

  await newest.getByRole('link').click();
  await page.getByRole('tab', { name: 'All fills' }).click();
  await region(page, 'Account')
    .getByRole('button', { name: /buy 10 AAPL/ })
    .nth(1)
    .click();
  await expect(stepTitle(page)).toHaveText('Step 2');
});
