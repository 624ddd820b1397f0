import { readFileSync } from 'node:fs';
import { HOLD } from './stand-in/server';
import { expectAccessible } from './support/access';
import { expect, test } from './support/test';
import { api, button, connectByScript, modelSpec, region, stepTitle, visit } from './support/workbench';

test.use({ holdsEditor: true, holdsLuck: false });

const promptOf = (name) => `${name}. {{ output_format }}`;
const MONDAYS = ['01-07', '02-04', '03-03', '04-07', '05-05', '06-02'];

test('two prompts get a leaderboard and a verdict, and a fork is set beside its parent', async ({
  page,
  standIn,
}) => {
  await visit(page, './#/compare/e-none');
  await expect(page.getByText('This browser has no run of that experiment yet.')).toBeVisible();
  await connectByScript(page, standIn);
  // Each reply is billed $0.01.
  const run = (name, days) =>
    api(
      page,
      'run',
      modelSpec({ prompt: promptOf(name), price: { input: 10, output: 0 } }, { promptName: name, ...days }),
    );
  const play = async (day) => {
    for (const name of ['Calm', 'Bold']) await run(name, { start: `2008-${day}`, end: `2008-${day}` });
  };
  standIn.answer = ({ messages }) =>
    messages[0].content.startsWith('Bold') ? '{"action": "buy", "symbol": "IBM", "quantity": 100}' : HOLD;
  for (const day of MONDAYS.slice(1)) await play(day);

  await page.getByRole('link', { name: 'Compare', exact: true }).click();
  await page.getByRole('tab', { name: 'Verdict' }).click();
  const answer = page.locator('.verdict-head').getByRole('status');
  await expect(answer).toContainText('No verdict: it takes 6 separate windows');
  await button(page, 'Add 1 window').click();
  await expect(region(page, 'Estimate')).toContainText(/Runs12.*Prompt2Window× 6/);
  await expect(page.getByLabel('Name')).toHaveAttribute('placeholder', 'Calm v1 against Bold v1');
  await page.goBack();
  await play(MONDAYS[0]);
  await expect(page.getByText('12 whole runs')).toBeVisible();
  await expect(answer).toContainText('Cannot tell: over 6 windows');
  await expect(region(page, 'What can be said')).toContainText(
    /95% interval.*Not measured.*more windows, for about \$.*Calm v1 → Bold v1/,
  );
  await button(region(page, 'Return and behaviour'), 'Turnover').click();
  await expect(answer).toContainText(/They differ: .* higher than Calm v1 on turnover/);

  await expect(region(page, 'Return and behaviour').getByRole('row', { name: /^Drawdown/ })).toContainText(
    /0\.00%−(\d\.\d\d)%−/,
  );

  const windows = region(page, 'Windows');
  await expect(
    windows
      .getByRole('row', { name: /^2008-01-07/ })
      .getByRole('cell')
      .first(),
  ).toHaveText('2');
  await windows.getByLabel('First day').fill('2008-09-01');
  await windows.getByLabel('Last day').fill('2008-09-30');
  await button(windows, 'Hold out these days').click();
  await expect(windows).toContainText('held out, not opened since');
  await expect(run('Calm')).rejects.toThrow('is held out');
  const parent = await run('Calm', { openHeldOut: true });
  await expect(windows).toContainText('since opened by 1 version');
  await expect(windows).toContainText('left out: unpaired');
  await expectAccessible(page, '.compare');
  await button(windows, 'Release 2008-09-01 to 2008-09-30').click();
  await expect(windows).not.toContainText('held out,');

  await page.getByRole('tab', { name: 'Leaderboard' }).click();
  const board = region(page, 'Leaderboard');
  await expect(board.locator('tbody tr')).toHaveCount(2 + 6);
  await expect(board).toContainText('not everybody has finished there: 1 window');
  await button(board, 'Model spend').click();
  await expect(board.locator('tbody tr').last()).toContainText('$0.0100');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button(board, 'Save as CSV: Leaderboard').click(),
  ]);
  expect(readFileSync(await download.path(), 'utf8')).toContain('stand-in-small · Bold v1,6,');

  const fork = await api(page, 'fork', parent.id, 2, { prompt: promptOf('Bold') });
  await page.evaluate((hash) => location.assign(hash), `#/compare/${parent.id},${fork.id}`);
  const time = region(page, 'Step control').getByRole('status');
  await expect(time).toHaveText('4 Sep 2008');
  await expect(region(page, 'Both runs')).toContainText(/Orders differ in 2 of 4.*fork at step 3/s);
  await expect(region(page, 'Trajectory A')).toContainText('No order');
  await expect(region(page, 'Trajectory B').locator('mark')).toHaveText('buy 100 IBM market');
  await expect(region(page, 'Prompts, A to B')).toContainText('Calm v1 → Bold v1');
  await button(page, 'Next difference').click();
  await expect(time).toHaveText('5 Sep 2008');
  await page.getByRole('slider', { name: 'Both runs, over time' }).press('Home');
  await expect(time).toHaveText('2 Sep 2008');
  await button(page, 'First order that differs').click();
  await region(page, 'Trajectory B').getByRole('link', { name: 'Step 3 in the workbench' }).click();
  await expect(stepTitle(page)).toHaveText('Step 3');
});
