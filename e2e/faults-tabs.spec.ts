import { gate } from './stand-in/server';
import { BUY, expectWhole, notice, stalled, startRun, visitWith } from './support/faults';
import { expect, test } from './support/test';
import {
  api,
  button,
  connectByScript,
  expectStatus,
  KEY,
  region,
  replacePrompt,
  stepTitle,
  visit,
} from './support/workbench';

test.use({ holdsEditor: true });

test('a tab that crashes in mid-call loses nothing, and no reply is paid for twice', async ({
  page,
  context,
  site,
  standIn,
}) => {
  site.sendEditor();
  // It crashes between the two attempts of the second step.
  await visitWith(page, standIn, [BUY, 'Not JSON.', stalled('Cut off.')]);
  const id = await startRun(page);
  await expect(region(page, 'Live reply')).toContainText('Cut off.');
  await replacePrompt(page, 'A draft.');
  const next = await context.newPage();
  await next.goto('./no-such-page');
  await next.waitForFunction(() => Object.values(localStorage).join().includes('A draft.'));
  const session = await context.newCDPSession(page);
  session.send('Page.crash').catch(() => {});
  await page.waitForEvent('crash');

  await visit(next);
  await expect(notice(next)).toContainText(/Interrupted: its tab closed or crashed.*Resume to go on/);
  await expect(stepTitle(next)).toHaveText('Step 1');
  await expect(next.locator('.view-lines')).toHaveText('A draft.');
  await button(next, 'Resume').click();
  await expect(notice(next)).toContainText('has no API key');
  await button(next, 'Open Models').click();
  await next.getByLabel('API key').fill(KEY);
  await button(next, 'Save').click();
  await expect(next.getByRole('dialog')).toContainText('2 models listed');
  await next.keyboard.press('Escape');
  await button(next, 'Resume').click();
  await expectStatus(next, 'finished');

  expect(standIn.calls).toHaveLength(6);
  expect(standIn.calls[3].body).toEqual(standIn.calls[2].body);
  await expectWhole(next, id, { paid: 5, lost: 1 });
});

test('of two tabs one drives; the other follows, pauses it, and takes over when it closes', async ({
  page,
  context,
  standIn,
}) => {
  const { hold, release } = gate();
  await visitWith(page, standIn, [BUY, { text: BUY, reasoning: 'Slow.', hold }, stalled('Cut off.')]);
  const id = await startRun(page);
  await expect(region(page, 'Live reply')).toContainText('Slow.');

  const other = await context.newPage();
  await visit(other);
  await connectByScript(other, standIn);
  await expect(button(other, 'Running in another tab')).toBeDisabled();
  await Promise.all(
    ['resume', 'deleteRun'].map((method) =>
      expect(api(other, method, id)).rejects.toThrow('already running in another tab'),
    ),
  );
  await button(other, 'Pause it there').click();
  await expect(button(page, 'Pausing after this reply…')).toBeVisible();
  // The worker answers in order, so once this returns it has heard the pause.
  await api(page, 'runs');
  release();
  await expectStatus(other, 'paused');
  await expect(stepTitle(other)).toHaveText('Step 2');

  await button(other, 'Resume').click();
  await expect(region(other, 'Live reply')).toContainText('Cut off.');
  await expect(button(page, 'Running in another tab')).toBeDisabled();
  await other.close();
  await expect(notice(page)).toContainText('Interrupted');
  await button(page, 'Resume').click();
  await expectStatus(page, 'finished');
  expect(standIn.calls).toHaveLength(5);
  await expectWhole(page, id, { lost: 1 });

  const third = await context.newPage();
  await visit(third, './#/runs');
  await api(third, 'deleteRun', id);
  await expect(page.getByText(`There is no run "${id}" in this browser.`)).toBeVisible();
});
