import { readFileSync } from 'node:fs';
import { expectAccessible } from './support/access';
import { readStorage } from './support/storage-dump';
import { expect, test } from './support/test';

test.use({ holdsEditor: true });

const fileOf = (id) => JSON.parse(readFileSync(`src/lessons/built-in/${id}.json`, 'utf8'));
const story = (page) => page.getByRole('region', { name: 'Slide', exact: true });
const prose = (page) => story(page).locator('.markdown');
const button = (page, name) => page.getByRole('button', { name, exact: true });
const upload = (page, lesson) =>
  page.locator('input[type="file"]').setInputFiles({
    name: 'a.json',
    mimeType: 'application/json',
    buffer: Buffer.from(JSON.stringify(lesson)),
  });

async function walk(page, { title, slides }) {
  await page.getByRole('link', { name: title }).press('Enter');
  for (const [place, { title, prediction, panels }] of slides.entries()) {
    const step = ['ArrowRight', 'Space', 'PageDown'][place % 3];
    await expect(story(page).getByRole('heading')).toHaveText(title);
    await expect(prose(page)).toContainText(/\d/);
    if (prediction) {
      await expect(page.getByRole('region', { name: 'Prediction' })).toBeVisible();
      await expect(page.locator('.stage .panel:not(.question)')).toHaveCount(prediction.clues?.length ?? 0);
      await expect(page.getByRole('slider')).toHaveCount(0);
      await page.keyboard.press('2');
      await page.keyboard.press(prediction.number ? 'Enter' : step);
      await expect(page.locator('.answer')).toHaveText(
        prediction.number ? /You said 2\D.*The answer: .*\d/ : /You .*The answer: /,
      );
    }
    if (panels) await expect(page.locator('.stage :is(.plot svg, canvas, table)').first()).toBeVisible();
    await expect(page.getByRole('alert')).toHaveCount(0);
    if (place < slides.length - 1) await page.keyboard.press(step);
  }
  await expect(page.getByRole('region', { name: 'What the model leaves out' })).toBeVisible();
  await button(page, 'All lessons').press('Enter');
  const card = page.getByRole('listitem').filter({ hasText: title });
  await expect(card).toContainText('Finished');
  await button(card, 'Restart').press('Enter');
  await expect(card).toContainText(`${slides.length} slides`);
  await expect(card.getByRole('link', { name: title })).toBeFocused();
}

test('every lesson is walked to its end by keyboard, with no key', async ({ page, context, baseURL }) => {
  const origins = new Set();
  context.on('request', (request) => origins.add(new URL(request.url()).origin));
  await page.goto('#/lessons');
  for (const id of ['fees', 'size', 'limit-orders', 'luck', 'lucky-trade'])
    await test.step(id, () => walk(page, fileOf(id)));
  expect([...origins]).toEqual([new URL(baseURL).origin]);
  expect((await readStorage(page)).stores.runs.rows).toEqual([]);
});

test('while presenting, a slider changes the text but not the slide or the answer, and axe finds no fault', async ({
  page,
}) => {
  await page.goto('#/lessons');
  await expect(page.getByRole('listitem')).toHaveCount(5);
  await page.getByRole('link', { name: 'One lucky trade' }).click();
  await button(page, 'Present').click();
  await page.keyboard.press('Space');
  await expect(page.getByText('Make a prediction first')).toBeVisible();
  await page.keyboard.press('PageDown');
  await page.keyboard.press('PageDown');
  await expect(page.getByRole('button', { name: 'No profit at all' })).toBeVisible();
  await page.keyboard.press('3');
  await expectAccessible(page, 'html');
  await page.keyboard.press('Space');
  await expect(prose(page)).toContainText(/Without it, the other \d+ come to −/);
  await page.getByRole('slider').press('ArrowLeft');
  await expect(prose(page)).toContainText(/With nothing left out, all \d+ come to \+/);
  await expect(page.locator('.answer')).toContainText('You were right. The answer before you moved');
  await expectAccessible(page, 'html');
  await page.keyboard.press('PageDown');
  await page.reload();
  await expect(story(page).getByRole('heading')).toHaveText('Is that test fair?');
});

test("a chart with the focus keeps the arrows, and leaves a clicker's keys to the lesson", async ({
  page,
}) => {
  await page.goto('#/lessons/fees');
  await expect(prose(page)).toContainText('nobody has paid a fee');
  await page.keyboard.press('PageDown');
  await page.getByRole('spinbutton').fill('2');
  await page.keyboard.press('Enter');
  const chart = page.getByRole('slider', { name: 'Returns as each cost is added' });
  await chart.press('Home');
  await page.keyboard.press('ArrowRight');
  await expect(chart).toHaveAttribute('aria-valuenow', '2');
  await expect(story(page).getByRole('heading')).toHaveText('Now add a small fee');
  await page.keyboard.press('PageDown');
  await expect(story(page).getByRole('heading')).toHaveText('Everyone pays the same rate');
});

test('an edited lesson survives a reload, and its link shows the same figures in a clean profile', async ({
  page,
  browser,
}) => {
  await page.goto('#/lessons/lucky-trade');
  const original = await prose(page).innerText();
  await button(page, 'Edit').click();
  const text = page.getByRole('textbox', { name: 'Text', exact: true });
  await text.fill('{{ nett | signed }}');
  await expect(page.getByRole('region', { name: 'Editor' }).getByRole('alert')).toContainText(
    /Slide 1, text: .*nett/,
  );
  await text.fill('<img src="x"> [Ours](x) made {{ net | signed');
  await page.reload();
  await expect(text).toHaveValue(/\| signed$/);
  await text.fill('<img src="x"> [Ours](x) made {{ net | signed }}');
  await button(page, 'JSON').click();
  const json = page.getByLabel('Lesson as JSON');
  await json.fill((await json.inputValue()).replace('2004-12-31', '2003-12-31'));
  await button(page, 'Play').click();
  await expect(prose(page)).toHaveText(/^<img src="x"> Ours made [+−][\d.]+%$/);
  const edited = await prose(page).innerText();
  expect(original).not.toContain(edited.split(' ').at(-1));
  await button(page, 'Copy link').click();
  const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();
  await page.keyboard.press('Escape');

  const clean = await browser.newContext();
  const visitor = await clean.newPage();
  await visitor.goto(link);
  await expect(prose(visitor)).toHaveText(edited);
  await expect(story(visitor).locator('a, img')).toHaveCount(0);
  await button(visitor, 'Add to my lessons').click();
  await visitor.getByRole('link', { name: 'Lessons /' }).click();
  await expect(visitor.getByRole('listitem')).toHaveCount(6);
  await clean.close();

  await button(page, 'Edit').click();
  await button(page, 'Reset').click();
  await expectAccessible(page);
  await button(page.getByRole('dialog'), 'Reset').click();
  await expect(prose(page)).toHaveText(original, { useInnerText: true });
});

test('a saved file opens again, and a newer or damaged one changes nothing', async ({ page }) => {
  await page.goto('#/lessons/lucky-trade.edit');
  const saving = page.waitForEvent('download');
  await button(page, 'Save file').click();
  const lesson = JSON.parse(readFileSync(await (await saving).path(), 'utf8'));
  await page.goto('#/lessons');
  await upload(page, { ...lesson, version: 2 });
  await expect(page.getByRole('alert')).toContainText('from a newer Tapebench');
  await upload(page, { ...lesson, scenes: {} });
  await expect(page.getByRole('alert')).toContainText('Slide 1, scene: there is no "run"');
  await expect(page.getByRole('listitem')).toHaveCount(5);
  await upload(page, lesson);
  await expect(page).toHaveURL(/lessons\/own-/);
  await expect(prose(page)).toContainText(/\d+ trades/);
});
