// A few steps of each scaffold, through the real page against any OpenAI-compatible address. Not part of `npm test`.
import { writeFile } from 'node:fs/promises';
import { hasUpstream } from '../src/testing/upstream';
import { expect, test } from './support/test';
import {
  api,
  button,
  changeSettings,
  connectOnScreen,
  expectStatus,
  region,
  visit,
} from './support/workbench';

const {
  MODEL_URL = 'http://127.0.0.1:8080/v1',
  MODEL_KEY = '',
  MODEL_NAME,
  MODEL_PROMPT = 'standard',
  MODEL_TOKENS = '4096',
  MODEL_EMBEDDER = '',
} = process.env;

// An animation would take processor time from a model on the same machine.
test.use({ otherHosts: [new URL(MODEL_URL).hostname], reducedMotion: 'reduce' });

/** Small enough for a model on a laptop. */
const TRIALS = {
  sandbox: { Market: { 'Last day': '2008-09-15', IBM: false, GOOG: false }, Agent: { 'Bars of history': 5 } },
  stockbench: { Market: { 'Last day': '2025-03-05' }, Agent: { 'Number of stocks': 2 } },
  'ai-trader-crypto': {
    Market: { 'Last day': '2025-11-04' },
    Agent: { 'Rounds a step': 2, 'Replies a round': 3 },
  },
  investorbench: {
    Market: { 'Last day': '2020-10-06' },
    Agent: { 'Warm-up bars': 3, 'Memories from each layer': 2, 'Embedding model': MODEL_EMBEDDER },
  },
};

for (const [benchmark, { Market, Agent }] of Object.entries(TRIALS)) {
  test(`a real model trades in ${benchmark}`, async ({ page }, info) => {
    test.skip(benchmark !== 'sandbox' && !hasUpstream, "The benchmarks' archives are not on this machine.");
    test.setTimeout(3_600_000);
    await visit(page);
    const dialog = await connectOnScreen(page, { url: MODEL_URL, key: MODEL_KEY });
    await expect(dialog.getByText(/listed\./).or(dialog.getByRole('alert'))).toBeVisible({ timeout: 40_000 });
    const picker = dialog.getByLabel('Model', { exact: true });
    if (MODEL_NAME) {
      if (await dialog.getByText(/listed\./).isVisible())
        await picker.selectOption({ label: 'Type another name…' });
      await picker.fill(MODEL_NAME);
    }
    const said = await dialog.getByRole('alert').allTextContents();
    await expect(picker, `Set MODEL_URL and MODEL_NAME. ${said}`).not.toHaveValue('', { timeout: 1000 });
    const model = await picker.inputValue();
    await button(dialog, 'Use this model').click();
    if (benchmark === 'sandbox') await page.getByLabel('Built-in prompt').selectOption(MODEL_PROMPT);
    else await page.getByLabel('Benchmark').selectOption(benchmark);
    await changeSettings(page, { Market, Agent: { ...Agent, 'Output limit, tokens': MODEL_TOKENS } });
    await button(page, 'Run').click();
    await expectStatus(page, 'running');
    await expect(region(page, 'Headline figures').getByText('running', { exact: true })).toBeHidden({
      timeout: 3_500_000,
    });

    const [{ id }] = await api(page, 'runs');
    const result = await api(page, 'result', id);
    const file = await page.evaluate(async (run) => (await window.tapebench.exportRun(run)).text(), id);
    await writeFile(info.outputPath('run.tapebench.json'), file);
    await page.screenshot({ path: info.outputPath('workbench.png') });
    const { events } = JSON.parse(file).log;
    for (const { type, step, index, reply, error, name, input, output } of events) {
      if (type === 'tool') console.log(`  ${name} ${input}: ${output.slice(0, 200)}`);
      if (type !== 'attempt') continue;
      console.log(
        `step ${step + 1}, call ${index + 1}: ${JSON.stringify(reply.text.slice(0, 400))}\n  ${error?.message ?? 'accepted'}`,
      );
    }
    const { spend: _, ...counts } = result.model;
    console.log(
      model,
      { ...counts, fills: result.fills.length, finalEquity: result.finalEquity },
      `Saved in ${info.outputDir}`,
    );

    expect(result, result.message).toMatchObject({ status: 'finished', stepsDone: result.totalSteps });
    const outcomes = events.filter(({ type }) => type === 'decision').map(({ outcome }) => outcome);
    expect(
      outcomes.filter((outcome) => outcome !== 'failed'),
      'No step had a usable reply',
    ).not.toEqual([]);
  });
}
