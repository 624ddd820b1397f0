import { expectAccessible } from './support/access';
import { expect, test } from './support/test';
import {
  button,
  expectStatus,
  goToStep,
  region,
  replacePrompt,
  setUpModelRun,
  visit,
} from './support/workbench';

const lines = (page) => page.locator('.view-lines');

/** Words have no elements of their own, so the pointer is sent to where the editor shows one. */
async function hoverOver(page, word) {
  const { x, y, width, height } = await lines(page).getByText(word).boundingBox();
  await page.mouse.move(x + width / 2 - 3, y + height / 2);
  await page.mouse.move(x + width / 2, y + height / 2);
}

test('it completes variables and explains them on hover', async ({ page }) => {
  await visit(page);
  await replacePrompt(page, 'Spend ');
  await page.keyboard.type('{{ buy', { delay: 30 });
  await expect(page.locator('.suggest-widget .focused')).toContainText('buying_power');
  await page.keyboard.press('Enter');
  await page.keyboard.insertText(' }}');
  await expect(lines(page)).toHaveText('Spend {{ buying_power }}');
  await hoverOver(page, 'buying_power');
  await expect(page.locator('.monaco-hover:visible')).toContainText('after open orders and with leverage');
});

test('an error is underlined and stops the run until it is mended', async ({ page, standIn }) => {
  await setUpModelRun(page, standIn);
  await replacePrompt(page, 'You have {{ cahs }}.');
  await expect(page.locator('.squiggly-error')).toBeVisible();
  await expect(
    region(page, 'Set-up').getByText('error on line 1: there is no variable "cahs"'),
  ).toBeVisible();
  await expect(button(page, 'Run')).toBeDisabled();

  await replacePrompt(page, 'You have {{ cash }}.');
  await expect(page.locator('.squiggly-error')).toHaveCount(0);
  await expect(button(page, 'Run')).toBeEnabled();
});

test('edits are saved as they are typed, each built-in prompt with its own', async ({ page, context }) => {
  await visit(page);
  await replacePrompt(page, 'My own words.');
  await page.getByLabel('Built-in prompt').selectOption('aggressive');
  await expect(lines(page)).toContainText('highest');
  await page.getByLabel('Built-in prompt').selectOption('cost-aware');
  await page.getByRole('tab', { name: 'Each step' }).click();
  await replacePrompt(page, 'At {{ time }}.');
  await page.close();

  const next = await context.newPage();
  await visit(next);
  await expect(lines(next)).toContainText('seldom');
  await next.getByRole('tab', { name: 'Each step' }).click();
  await expect(lines(next)).toHaveText('At {{ time }}.');
  await next.getByLabel('Built-in prompt').selectOption('standard');
  await next.getByRole('tab', { name: 'Prompt', exact: true }).click();
  await expect(lines(next)).toHaveText('My own words.');

  await button(next, 'Reset').click();
  await expectAccessible(next);
  await button(next.getByRole('dialog'), 'Reset').click();
  await expect(lines(next)).toContainText('market_rules');
});

test('a second tab follows the edits and disturbs none', async ({ page, context }) => {
  const idle = await context.newPage();
  await visit(idle);
  await expect(lines(idle)).toContainText('market_rules');
  await visit(page);
  await replacePrompt(page, 'Say: ');
  await page.keyboard.type('the quick brown fox', { delay: 40 });
  await expect(lines(idle)).toHaveText('Say: the quick brown fox');
  await expect(lines(page)).toHaveText('Say: the quick brown fox');
});

test('the preview is the exact request of the chosen step', async ({ page, standIn }) => {
  standIn.answer = () => '{"action": "buy", "symbol": "IBM", "quantity": 10, "reason": "Steady."}';
  await setUpModelRun(page, standIn);
  await replacePrompt(page, 'Mind the {{ starting_cash | money }}.');
  await page.getByRole('tab', { name: 'Preview' }).click();
  const preview = page.getByRole('tabpanel', { name: 'Preview' });
  await expect(preview.locator('pre').first()).toHaveText('Mind the $100,000.');
  await preview.getByLabel('Step to preview').fill('2');
  await expect(preview).toContainText('Time: 2008-09-03');
  await preview.getByLabel('Step to preview').fill('1');
  await expect(preview).toContainText('Time: 2008-09-02');
  await preview.getByLabel('JSON').check();
  const previewed = async () => JSON.parse(await preview.locator('pre').textContent());
  const first = await previewed();
  expect(standIn.calls).toEqual([]);

  await button(page, 'Run').click();
  await expectStatus(page, 'finished');
  expect(first).toEqual(standIn.calls[0].body);
  await goToStep(page, 3);
  await expect(preview).toContainText("with the open run's account");
  await expect.poll(previewed).toEqual(standIn.calls[2].body);

  await page.setViewportSize({ width: 1280, height: 640 });
  await page.getByRole('tab', { name: 'Prompt', exact: true }).click();
  await replacePrompt(page, 'Mind nothing.');
  await expect(region(page, 'Set-up')).toContainText('The run on screen had another prompt.');
  await expect(button(page, 'Load it')).toBeInViewport({ ratio: 1 });
  await button(page, 'Load it').click();
  await expect(page.getByRole('dialog', { name: 'Replace your edits?' })).toBeVisible();
  await expectAccessible(page);
});
