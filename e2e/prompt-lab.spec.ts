import { HOLD } from './stand-in/server';
import { expectAccessible } from './support/access';
import { expect, test } from './support/test';
import { api, button, expectStatus, goToStep, openRun, region, setUpModelRun } from './support/workbench';

const EDIT = 'Never trade.';
const TYPED = 'Trade when the quick brown fox jumps over the lazy dog';
const isEdited = ({ body }) => JSON.stringify(body.messages[0]).includes(EDIT);

/** Ten round trips lose the spread and the fees, whichever way the market goes. */
const CHURN = JSON.stringify(
  Array.from({ length: 20 }, (_, place) => ({
    action: place % 2 ? 'sell' : 'buy',
    symbol: 'MSFT',
    quantity: 100,
    reason: 'Busy.',
  })),
);

test('from an edit, through an experiment and its verdict, to a fork and a pin', async ({
  page,
  standIn,
}) => {
  standIn.answer = (call) => (isEdited(call) ? HOLD : CHURN);
  await setUpModelRun(page, standIn);

  await button(page, 'Enter the price').click();
  await page.getByLabel('Input, $').fill('1');
  await page.getByLabel('Output, $').fill('2');
  await expectAccessible(page);
  await button(page, 'Done').click();
  await expect(page.getByLabel('Spending cap')).toHaveValue('1');
  // The button that opened the dialog has gone, and the focus stays near its place.
  await expect(region(page, 'Set-up').locator(':focus')).toContainText('Spending cap');

  await page.locator('.prompt-editor').click();
  await page.keyboard.press('ControlOrMeta+Home');
  await page.keyboard.insertText(`${EDIT} {{ cash }} `);
  await expect(region(page, 'Set-up')).toContainText('cash on line 1 changes at each step');
  await button(page, 'Versions: standard v1, edited').click();
  const library = page.getByRole('dialog', { name: 'Prompt library' });
  await expect(library.locator('.char-insert').first()).toBeVisible();
  await library.getByLabel('Name').fill('timid');
  await button(library, 'Save version').click();
  await expect(region(library, 'timid v1')).toBeVisible();
  await button(library, 'Delete this version').click();
  await expectAccessible(page, '.dialog.narrow');
  await button(page, 'Cancel').click();
  await button(library, 'Close').click();

  await page.getByRole('link', { name: 'Experiments' }).click();
  await page.getByLabel('Bars in each').fill('2');
  await expect(page.getByLabel('Name')).toHaveAttribute('placeholder', 'standard v1 against timid v1');
  await button(page, 'Start').click();
  await expect(region(page, 'Experiment')).toContainText('12 of 12 runs');
  expect(standIn.calls.splice(0)).toHaveLength(24);

  await page.getByRole('link', { name: 'Compare and see the verdict' }).click();
  await expect(region(page, 'Verdict')).toContainText(
    /timid v1 is better: over 6 windows .* than standard v1/,
  );
  await expect(region(page, 'Verdict').getByRole('combobox').nth(1).locator(':checked')).toContainText(
    'timid v1',
  );

  const [{ cells }] = await api(page, 'experiments');
  const { runId } = cells.find(({ entrant }) => entrant.includes('standard v1'));
  await openRun(page, runId);
  await goToStep(page, 2);
  await button(page, 'Pin this step').click();
  await page.getByLabel('Holds').check();
  await button(page.getByRole('dialog'), 'Pin').click();
  await button(page, 'Pins 1').click();
  await button(page, 'Rerun all').click();
  await expect(page.getByRole('dialog')).toContainText('1 of 1 pin passing: 1 fixed.');
  await page.keyboard.press('Escape');
  expect(standIn.calls.splice(0).map(isEdited)).toEqual([true]);

  await button(page, 'Fork from here').click();
  await expect(page.getByLabel('Prompt version').locator(':checked')).toHaveText(
    "The workbench's (timid v1)",
  );
  await button(page, 'Go on to the end').click();
  await expect(region(page, 'Headline figures')).toContainText('Fork at step 2: timid v1');
  await expectStatus(page, 'finished');
  await expect(region(page, 'Chart')).toContainText('parent');
  await page.getByRole('link', { name: 'Compare the branches' }).click();
  await expect(region(page, 'Trajectory A')).toContainText('buy 100 MSFT');
  await expect(region(page, 'Trajectory B')).toContainText('Nothing to do.');
  expect(standIn.calls.splice(0).map(isEdited)).toEqual([true]);

  const [parent, copy] = [await api(page, 'result', runId), await api(page, 'fork', runId, 1, {})];
  expect(copy).toMatchObject({ status: 'finished', fills: parent.fills, finalEquity: parent.finalEquity });
  expect(standIn.calls).toEqual([]);

  await openRun(page, runId);
  await button(region(page, 'Inspector'), 'standard v1').click();
  await button(library, 'Restore').click();
  await expect(button(page, 'Versions: standard v1')).toBeVisible();
  await expect(page.locator('.view-lines')).not.toContainText(EDIT);

  // Keys with no pause between them all arrive, and the edit is then the one to try.
  await goToStep(page, 2);
  await button(page, 'Fork from here').click();
  const fork = page.getByRole('dialog');
  await fork.locator('.view-lines').click();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.type(TYPED);
  await fork.getByLabel('Spending cap').fill('0.0001');
  await expect(fork).toContainText('will probably pause at the cap');
  await button(fork, 'Redo this decision').click();
  await expect(region(page, 'Inspector')).toContainText('The spending cap of $0.0001 could be passed');
  await page.getByLabel('Spending cap').fill('3');
  await button(page, 'Resume').click();
  await expectStatus(page, 'finished');
  expect(standIn.calls[0].messages[0].content).toBe(TYPED);
  await expect(page.getByLabel('Spending cap')).toHaveValue('3');
  await expect(region(page, 'Set-up')).toContainText('Replies reused from an earlier run are free.');

  await page.getByRole('link', { name: 'Experiments' }).click();
  const edit = page.getByRole('checkbox', { name: /^standard v2 \+ Trade when/ });
  await expect(edit).toBeChecked();
  await edit.uncheck();
  await expect(region(page, 'Estimate')).toContainText('Nothing to compare but baselines');
});
