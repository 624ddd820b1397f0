import { expectAccessible } from './support/access';
import { expect, test } from './support/test';
import {
  api,
  button,
  connectByScript,
  goToStep,
  modelSpec,
  openRun,
  region,
  stepTitle,
  visit,
} from './support/workbench';

test.use({ holdsEditor: true });

const REASONS = [
  'The trend is flat.',
  'No news today.',
  'Three down days. A supplier deal has probably leaked, so I expect a rebound.',
  'The founder is buying a moon base.',
];

test('a rule and a judge find invented causes, on the timeline, in the inspector and in the list', async ({
  page,
  standIn,
}) => {
  await visit(page);
  await connectByScript(page, standIn);
  standIn.answer = ({ number }) => JSON.stringify({ action: 'hold', reason: REASONS[number] });
  await openRun(page, (await api(page, 'run', modelSpec())).id);

  const inspector = region(page, 'Inspector');
  await expect(button(page, 'Findings: 1')).toBeVisible();
  await expect(region(page, 'Timeline').locator('.track-finding')).toHaveCount(1);
  await goToStep(page, 1);
  await page.keyboard.press('Shift+ArrowRight');
  await expect(stepTitle(page)).toHaveText('Step 3');
  await expect(inspector.locator('mark')).toHaveText('A supplier deal has probably leaked');
  await expect(region(page, 'Finding: Cause not in the news')).toContainText('found by rule');

  await button(page, 'Findings: 1').click();
  const dialog = page.getByRole('dialog', { name: 'Findings' });
  await expect(dialog.locator('.failure-mode .badge')).toHaveText([
    'found',
    'none found',
    'none found',
    'not judged',
    'none found',
    'not applicable',
  ]);
  await dialog.getByRole('tab', { name: 'Context length' }).click();
  await button(dialog, 'Reply length').click();
  await expect(
    dialog.getByRole('img', { name: 'Reply length at 4 decisions' }).locator('circle'),
  ).toHaveCount(4);
  const cursor = dialog.getByRole('slider', { name: 'Behaviour by context length' });
  await cursor.press('End');
  await expect(cursor).toContainText(/^Step 4.*1,000 tokens of context.*Reply length 50/);
  await expect(dialog.locator('.behaviour circle[r="6"]')).toBeVisible();

  standIn.answer = ({ messages: [, { content }] }) => {
    if (content.startsWith('<step')) return 'Hard to say.';
    return JSON.stringify({
      invented: content.includes('moon') ? [{ quote: 'buying a moon base', why: 'No news says so.' }] : [],
    });
  };
  await dialog.getByRole('tab', { name: 'Judge' }).click();
  await dialog.getByRole('combobox', { name: 'Judge model' }).selectOption('stand-in-large');
  await expect(dialog).toContainText('No cap can hold without a price');
  await expect(button(dialog, 'Ask the judge')).toBeDisabled();
  await dialog.getByLabel('Input, $').fill('1');
  await dialog.getByLabel('Output, $').fill('2');
  await expect(dialog).toContainText(/4 of 4 steps · 5 calls · .* about \$/);
  expect(standIn.calls).toHaveLength(4);
  await button(dialog, 'Ask the judge').click();
  await expect(dialog).toContainText('5 of 5 calls answered, for $0.0055');

  await dialog.getByRole('tab', { name: 'Failure modes' }).click();
  await expect(region(dialog, 'Drift')).toContainText('Not judged by stand-in-large');
  await expect(region(dialog, 'Invented cause')).toContainText('found by judge: stand-in-large');
  await expectAccessible(page);
  await button(dialog, 'Go to step 4').click();
  await expect(inspector.locator('mark')).toHaveText('buying a moon base');

  // Playback starts again from the first step, and the findings come back only as it reaches them.
  await page.getByLabel('Playback speed').selectOption('1×');
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await button(page, 'Play back').click();
  await page.clock.runFor(1);
  await expect(stepTitle(page)).toHaveText('Step 1');
  await expect(page.locator('.track-finding')).toHaveCount(0);
});
