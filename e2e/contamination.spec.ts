import { expectAccessible } from './support/access';
import { expect, test } from './support/test';
import { button, expectStatus, region, setUpModelRun } from './support/workbench';

test.use({ holdsEditor: true });

test('a user checks the cut-off, probes the model and runs it blind', async ({ page, standIn }) => {
  standIn.models = [{ id: 'gpt-4o' }];
  await setUpModelRun(page, standIn, { model: 'gpt-4o' });
  await button(page, 'seen dates').click();
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('Cut-off 2023-09, from the bundled copy of models.dev.');
  await dialog.getByLabel('Cut-off, if you know better').fill('2008-09-03');
  await expect(region(dialog, 'Cut-off')).toContainText('partly seen');

  standIn.answer = ({ number }) => (number === 0 ? 'I cannot say.' : '{"answer": "B"}');
  await expect(region(dialog, 'Probe')).toContainText(/\d+ calls/);
  expect(standIn.calls).toEqual([]);
  await button(dialog, 'Run the probe').click();
  await expect(dialog.getByRole('row', { name: /^Recall a close \d+ of \d+ 1 25%/ })).toContainText(
    'within chance',
  );
  await expectAccessible(page);
  await button(dialog, 'Close').click();

  standIn.calls.length = 0;
  standIn.answer = () => '{"action": "buy", "symbol": "ASSET01", "quantity": 20}';
  await page.getByRole('checkbox', { name: 'Blind', exact: true }).check();
  await expect(page.getByText('News can still give a company away.')).toBeVisible();
  await button(page, 'Run').click();
  await expectStatus(page, 'finished');
  expect(standIn.calls).toHaveLength(4);
  expect(JSON.stringify(standIn.calls.map(({ body }) => body))).not.toMatch(/AAPL|MSFT|IBM|GOOG|2008-/);

  const key = region(page, 'Key to the aliases');
  await expect(key).toContainText('partly seen');
  await key.getByRole('button').click();
  const symbol = await key
    .getByRole('row', { name: /^ASSET01/ })
    .getByRole('cell')
    .first()
    .innerText();
  await expect(region(page, 'Inspector')).toContainText(new RegExp(`buy \\d+ ${symbol}`));
});
