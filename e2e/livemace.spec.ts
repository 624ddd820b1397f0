import * as scripted from '../src/testing/livemace/stand-in';
import { expectAccessible } from './support/access';
import { expect, test } from './support/test';
import { api, button, connectByScript, region, stepTitle, visit } from './support/workbench';

test.use({ holdsEditor: true });

test("LiveMACE's five configurations run, are judged, and a score leads to its step", async ({
  page,
  standIn,
}) => {
  standIn.answer = scripted.trading;
  await visit(page);
  await connectByScript(page, standIn);
  const study = await api(page, 'study', 'livemace');
  const day = { label: 'One day', patch: { start: '2041-01-15', end: '2041-01-15' } };
  const agent = { kind: 'llm', connection: 'local', model: 'good' };
  const { id } = await api(
    page,
    'experiment',
    {
      base: { ...study.base, agent: { ...agent, decideEvery: 12 } },
      axes: study.axes.with(-1, { name: 'Window', levels: [day] }),
    },
    { budget: null },
  );

  await page.goto(`./#/experiments/${id}`);
  await page.getByRole('link', { name: 'See process scores' }).click();
  await expect(region(page, 'Process scores')).toBeVisible();
  await page.getByRole('tab', { name: 'Leaderboard' }).click();
  await expect(region(page, 'Leaderboard')).toContainText(/LiveMACE, [45] configurations/);
  await expect(page.getByText('5 whole runs')).toBeVisible();
  await page.getByRole('tab', { name: 'Process' }).click();
  const score = (name) =>
    region(page, 'Process scores').getByRole('button', { name: new RegExp(`^${name} of`) });
  await expect(score('VCR')).toHaveCount(5);
  await expect(score('HPR')).toHaveText('1.000');
  await expect(score('RAS')).toHaveText('not judged');
  await expect(region(page, 'Base against mechanism').getByText('1 pair', { exact: true })).toHaveCount(4);
  await page
    .getByRole('button', { name: /^The pairs of/ })
    .first()
    .click();
  await expectAccessible(page);
  await page.keyboard.press('Escape');

  standIn.answer = scripted.judging(() => 4);
  await button(page, 'Judge these runs').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('combobox', { name: 'Judge model' }).selectOption('stand-in-large');
  await dialog.getByLabel("Judge's cap").fill('');
  await button(dialog, 'Ask the judge').click();
  await expect(dialog).toContainText(/(\d+) of \1 calls answered/);
  await expect(dialog).toContainText('all answered before');
  await expectAccessible(page);
  await button(dialog, 'Close').click();
  await expect(score('RAS')).toHaveText('0.400');
  await expect(score('MS')).toHaveText('0.650');
  await expect(region(page, 'Capability radar').getByRole('img')).not.toHaveAccessibleName(/missing/);

  await score('TCS').click();
  await dialog.getByText('Request and reply').first().click();
  await expect(dialog).toContainText('CALL select_tools');
  await dialog.getByRole('link', { name: 'Step 13' }).click();
  await expect(stepTitle(page)).toHaveText('Step 13');
  await button(page, 'Process').click();
  await expect(dialog.getByRole('button', { name: 'EF Evidence faithfulness 0.400' })).toBeVisible();
  await page.goBack();
  await expect(dialog.getByRole('list', { name: 'Steps behind TCS' })).toBeVisible();
});
