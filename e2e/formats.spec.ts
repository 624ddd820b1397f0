// What each release stored must open in every later one. Fixtures are added, never remade.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { writeStorage } from './support/storage-dump';
import { expect, test } from './support/test';
import {
  api,
  button,
  connectByScript,
  expectStatus,
  goToStep,
  modelSpec,
  openRun,
  region,
  visit,
} from './support/workbench';

test.use({ holdsLuck: false });

async function expectFirstStepIsWhole(page) {
  await goToStep(page, 1);
  await expect(region(page, 'Attempt 1')).toContainText('arithmetic error');
  await expect(region(page, 'Reasoning, attempt 2')).toContainText('A dividend and a split are coming.');
  await expect(region(page, 'Order book').locator('[data-taken]').first()).toBeVisible();
  await region(page, 'Raw request and reply').getByRole('button').click();
  await expect(region(page, 'Raw request and reply')).toContainText('A prompt from the fixture.');
}

async function expectPromptLabIsWhole(page, { pins, findings, spend }) {
  expect(await api(page, 'pins')).toMatchObject(pins);
  expect((await api(page, 'findings', pins[0].runId)).judges).toEqual(findings.judges);
  const [experiment] = await api(page, 'experiments');
  expect(experiment.spend).toEqual(spend);
  expect(await api(page, 'resumeExperiment', experiment.id, { budget: 1 })).toMatchObject({
    status: 'finished',
  });
  await expect(api(page, 'run', modelSpec({}, { start: '2012-03-01', end: '2012-03-02' }))).rejects.toThrow(
    'held out',
  );
  await visit(page, '#/experiments');
  await expect(page.getByLabel('Bars in each')).toHaveValue('7');
}

for (const name of readdirSync('e2e/fixtures').filter((one) => /^v\d+$/.test(one))) {
  const read = (file) => readFileSync(`e2e/fixtures/${name}/${file}`);
  const has = (file) => existsSync(`e2e/fixtures/${name}/${file}`);
  const results = JSON.parse(read('results.json'));

  test(`${name}: the database opens whole, and its paused run goes on`, async ({ page, standIn }) => {
    await writeStorage(page, gunzipSync(read('storage.json.gz')).toString());
    await visit(page);
    for (const result of results) expect(await api(page, 'result', result.id)).toMatchObject(result);
    const stored = JSON.parse(gunzipSync(read('storage.json.gz'))).stores.catalogue.rows;
    for (const { id, symbols } of stored) expect(await api(page, 'bars', id, symbols[0])).not.toEqual([]);
    await expect(page.locator('html')).toHaveAttribute('data-theme', 'light');
    await expect(page.locator('.view-lines')).toHaveText('A prompt from the fixture.');
    await expect(button(page, 'Models · key needed')).toBeVisible();
    await expectFirstStepIsWhole(page);
    await expect(button(page, 'Versions: standard v2')).toBeVisible();

    const paused = results.find(({ status }) => status === 'paused');
    await connectByScript(page, standIn);
    await openRun(page, paused.id);
    await button(page, 'Resume').click();
    await expectStatus(page, 'finished');
    expect((await api(page, 'result', paused.id)).fills).toEqual(paused.fills);
    expect(standIn.calls).toHaveLength(paused.totalSteps - paused.stepsDone);
    if (has('prompt-lab.json')) await expectPromptLabIsWhole(page, JSON.parse(read('prompt-lab.json')));
    await visit(page, '#/lessons/lucky-trade');
    await expect(page.getByText('A lesson from the fixture.')).toBeVisible();
  });

  test(`${name}: the files open whole`, async ({ page }) => {
    const open = (method, file) =>
      page.evaluate(
        ([how, text]) => window.tapebench[how](new Blob([text])),
        [method, read(file).toString()],
      );
    await visit(page);
    if (has('prompts.json')) {
      await open('importPrompts', 'prompts.json');
      expect(await api(page, 'prompts')).toEqual(
        expect.arrayContaining(JSON.parse(read('prompts.json')).versions),
      );
    }
    for (const file of readdirSync(`e2e/fixtures/${name}`).filter((one) => one.endsWith('.tapebench.json'))) {
      const imported = await open('importRun', file);
      expect(imported).toMatchObject(results.find(({ id }) => id === imported.id));
    }
    const { run } = JSON.parse(read('own-data.tapebench.json'));
    const bars = await api(page, 'bars', run.setup.dataset, 'X');
    expect(bars.map(({ close }) => close)).toEqual([100, 100, 96, 70, 70, 70, 70]);
    await openRun(page, results[0].id);
    await expectFirstStepIsWhole(page);
  });

  if (has('links.json')) {
    test(`${name}: the links open`, async ({ page }) => {
      const { setup, prompt, lab, book, lesson } = JSON.parse(read('links.json'));
      await visit(page, prompt);
      await button(page, 'Load it').click();
      await expect(page.locator('.view-lines')).toHaveText('A prompt from the fixture.');
      await visit(page, setup);
      await expect(region(page, 'This link holds a set-up')).toContainText('2004-11-12 to 2005-02-28');
      await button(page, 'Load it').click();
      await expect(page.getByLabel('Model', { exact: true })).toHaveValue('stand-in-small');
      await visit(page, lab.link);
      await expect(region(page, 'Result')).toHaveText(lab.sentence);
      await visit(page, book);
      await expect(region(page, 'Result')).toContainText('AAPL');
      await visit(page, lesson);
      await expect(page.getByText('A lesson from the fixture.')).toBeVisible();
    });
  }
}
