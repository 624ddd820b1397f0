import { expectAccessible } from './support/access';
import { copyLink, forgetEverything } from './support/sharing';
import { expect, test } from './support/test';
import { api, button, connectByScript, expectStatus, region, stepTitle, visit } from './support/workbench';

const CODE = `async function decide(now) { if (now.step === 1) (function deeper() { deeper(); })(); state.seen = (state.seen ?? 0) + 1; console.log('Seen', state.seen, await ask('Step ' + now.step)); return []; }`;

test('an agent written in the editor calls the model, resumes from its tape and goes into a link', async ({
  page,
  standIn,
}) => {
  standIn.answer = () => 'Calm.';
  await visit(page);
  // The code editor must work when it loads after another.
  await expect(page.locator('.view-lines')).toBeVisible();
  await page.getByLabel('Agent', { exact: true }).selectOption('Your own agent');
  const lines = page.locator('.code-editor .view-lines');
  const write = async (text) => {
    await lines.click();
    await page.keyboard.press('ControlOrMeta+a');
    await page.keyboard.insertText(text);
  };
  await write('tools');
  await page.keyboard.type('.get_k', { delay: 30 });
  await expect(page.locator('.suggest-widget .focused')).toContainText('get_kline_history', {
    timeout: 30_000,
  });
  await page.keyboard.press('Escape');
  await page.keyboard.type(' = = 1');
  await expect(region(page, 'Set-up').getByText(/code cannot run. SyntaxError.*line 1/)).toBeVisible();
  await expect(button(page, 'Run')).toBeDisabled();

  await write('function decide(now) { return now.cassh; }');
  await button(page, 'Add types').click();
  await page.getByRole('tab', { name: 'Reference' }).click();
  await expect(page.getByText('now.cash', { exact: true })).toBeVisible();
  // Editors that are made after the code editor has loaded must not throw either.
  await page.getByRole('tab', { name: 'Code' }).click();
  await expect(lines).toContainText('Observation');
  await expect(page.locator('.code-editor .squiggly-error')).toHaveCount(1);

  await button(page, 'Reset').click();
  await expectAccessible(page);
  await button(page, 'Cancel').click();
  await write(CODE);
  await connectByScript(page, standIn);
  await page.getByLabel('Calls').selectOption('LLM · local');
  await page.getByRole('combobox', { name: 'Model' }).selectOption('stand-in-small');
  await button(page, 'Step').click();
  await expect(region(page, 'Console')).toContainText('Seen 1 Calm.');
  await expect(region(page, 'Question 1')).toContainText('Step 0');
  await button(page, 'Step').click();
  await expect(region(page, 'Inspector')).toContainText(/This step failed. Stack overflow.*\(line 1\)/);
  await expectStatus(page, 'paused');

  await page.reload();
  await page.waitForFunction(() => window.tapebench);
  await connectByScript(page, standIn);
  await button(page, 'Step').click();
  await expect(stepTitle(page)).toHaveText('Step 3');
  await expect(region(page, 'Console')).toContainText('Seen 2 Calm.');
  expect(standIn.calls).toHaveLength(2);

  const link = await copyLink(page, 'Share');
  const address = new URL(link, page.url()).href;
  await forgetEverything(page);
  await visit(page, address);
  await expect(region(page, 'This link holds a set-up')).toContainText(CODE);
  expect(await api(page, 'runs')).toEqual([]);
  await button(page, 'Load it').click();
  await expect(lines).toContainText('deeper');

  await page.getByRole('combobox', { name: 'Benchmark' }).selectOption('LiveMACE, rules');
  await expect(button(page, 'Rulebook')).toBeVisible();
  expect((await page.locator('.code-editor').boundingBox()).height).toBeGreaterThan(160);
  await expect(button(page, 'Run')).toBeInViewport({ ratio: 1 });
  await button(page, 'Rulebook').click();
  const rules = region(page, 'The rules of the next run');
  await expect(rules).toContainText('In this market: BRAYT.');
  await page.getByLabel('Kind of check').selectOption('barred');
  await button(page, 'Add rule').click();
  await expect(rules).toContainText('R1-04Do not open or hold FENOV.');
  await expect(page.getByRole('dialog').locator('.view-lines')).toContainText('R1-04');
  await expectAccessible(page);
});
