import { readdirSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expectAccessible, overflows, smallTargets } from './support/access';
import { expectSteps, forward, roundAt, test } from './support/live-market';
import { csvLines } from './support/sharing';
import { writeStorage } from './support/storage-dump';
import { expect } from './support/test';
import {
  api,
  button,
  connectByScript,
  expectStatus,
  KEY,
  modelSpec,
  region,
  stepTitle,
  visit,
} from './support/workbench';

test.use({ reducedMotion: 'reduce', holdsLuck: false });

const STORED = gunzipSync(readFileSync('e2e/fixtures/v2/storage.json.gz')).toString();
const { prompt: PROMPT_LINK } = JSON.parse(readFileSync('e2e/fixtures/v2/links.json', 'utf8'));
const [RUN, FORK, RULES, TOOLS] = [
  'fc0c83d1a8368ea0',
  '473c879bde680604',
  '05b252b0ba7adb57',
  '0e84b043a9342fa5',
];

const plots = (count) => `.plot svg >> nth=${count - 1}`;

// A stop is a route, what it shows last, and then its tabs and its dialogs' buttons, each with what it shows last.
const EMPTY = [
  ['#/workbench', '.view-lines', { Models: 'text=Sign in with OpenRouter', Pins: 'p' }],
  ['#/experiments', '.window-list li'],
  ['#/forward', '.forward-choice'],
  ['#/compare', '.compare-notice, .plot svg'],
  ['#/lab', plots(3)],
  ['#/book', plots(4)],
  ['#/lessons', '.lesson-card'],
  ['#/lessons/fees', plots(1)],
  ['#/lessons/lucky-trade.edit', '.question'],
  ['#/runs', '.runs-empty'],
  ['#/class', '.class-empty'],
  ['#/data', '.data-table', { Generate: 'text=Regime', Download: 'text=Feed', 'Choose a model': 'select' }],
  ['#/data/gen-stocks-5min', 'text=time zone ET', { News: 'text=Reveal the noise' }],
];
const FULL = [
  [
    `#/workbench/${RUN}/2`,
    '.ladder',
    {
      'More settings': 'text=Temperature',
      'All figures': 'text=Sortino',
      Findings: '.failure-mode',
      'Fork from here': '.view-lines',
      'Pin this step': 'text=Holds',
      Pins: 'text=Rerun all',
      'Keys and hints': 'text=Previous step',
      Versions: '.char-insert',
      'Each step': '.view-lines',
      Preview: '.preview .code',
    },
  ],
  [`#/workbench/${RULES}`, 'text=Compliance Audit', { Process: 'text=Rule satisfaction' }],
  [
    `#/compare/${RUN},${FORK}`,
    '.char-insert',
    { 'Choose runs': 'input', Leaderboard: 'text=Composite', Verdict: 'text=To settle it' },
  ],
  [`#/compare/${RULES},${TOOLS}/process`, 'text=Capability radar'],
  [`#/lab/${RUN}`, plots(3)],
  ['#/experiments/961c4b2234961621', '.tile', { 'Delete the experiment': 'text=Cancel' }],
  ['#/runs', '.run-name', { Delete: 'text=Cancel', 'Link to a hosted file': 'input' }],
  [PROMPT_LINK, 'text=Load it'],
];
const LIVE = '#/forward/<id>';

async function tour(page, stops) {
  const shown = (scope, selector) => scope.locator(selector).filter({ visible: true }).first().waitFor();
  const dialog = page.getByRole('dialog');
  for (const [route, last, parts = {}] of stops) {
    await page.evaluate((hash) => location.assign(hash), route);
    await shown(page, last);
    await expectAccessible(page, 'html', route);
    for (const [title, content] of Object.entries(parts)) {
      const name = new RegExp(`^${title}`);
      const opener = page.getByRole('tab', { name }).or(page.getByRole('button', { name })).first();
      const panel = await opener.getAttribute('aria-controls');
      await expect(opener).toBeEnabled();
      await opener.press('Enter');
      await shown(panel ? page : dialog, content);
      await expectAccessible(page, panel ? `[role="tab"], [id="${panel}"]` : undefined, title);
      if (!panel) await page.keyboard.press('Escape');
      await expect(opener, `the focus after ${title}`).toBeFocused();
    }
  }
}

test('the tours below leave out no route', () => {
  const shapeOf = (route) => route.split('/').slice(1).fill('*', 1).join('/');
  const toured = [...EMPTY, ...FULL, [LIVE]].map(([route]) => shapeOf(route));
  const documented = readFileSync('docs/data-formats.md', 'utf8').match(/(?<=`)#\/[^`]+(?=`)/g);
  expect(toured).toEqual(expect.arrayContaining(documented.map(shapeOf)));
  const [type] = readFileSync('src/ui/shared/route.ts', 'utf8').match(/type Route =.*?\n\n/s);
  const screens = type.match(/(?<=')\w+(?=')/g);
  expect(new Set(toured.map((shape) => shape.split('/')[0]))).toEqual(new Set(screens));
});

test('every empty screen passes axe in both themes, and fits 1280×720', async ({ page }) => {
  await visit(page);
  await tour(page, EMPTY);
});

test('so does every full one, and its dialogs give the focus back', async ({ page, standIn }) => {
  await writeStorage(page, STORED);
  await visit(page, FULL[0][0]);
  await connectByScript(page, standIn);
  await tour(page, FULL);

  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Storage.clearDataForOrigin', {
    origin: new URL(page.url()).origin,
    storageTypes: 'all',
  });
  await tour(page, [['#/runs', 'text=has cleared the runs', { Restore: 'text=Back up everything' }]]);
});

test('so does a forward test, whose equity stands at the closes on a 24-hour axis', async ({
  page,
  live,
  standIn,
}) => {
  await visit(page, '#/forward');
  await live.connect(page, 'binance');
  const agents = [{ agent: { kind: 'buy-and-hold' } }];
  const { id } = await forward(page, 'start', { feed: 'binance', coins: ['BTC'], every: '1h', agents });
  await expectSteps(page, [1]);
  await live.setClock(roundAt(2));
  await expectSteps(page, [3]);
  await tour(page, [[LIVE.replace('<id>', id), plots(1)]]);
  await expect(region(page, 'Equity')).toContainText(/15:0021 Dec.*16:00.*17:00/);
  const times = (await csvLines(page, 'Equity')).slice(1).map((line) => line.match(/T([\d:]+)/)[1]);
  // The start, two closes, and the open bar at its snapshot.
  expect(times).toEqual(['15:00:00', '16:00:00', '17:00:00', '17:00:05']);

  await region(page, 'Agents').getByRole('link').first().click();
  await expect(region(page, 'Set-up')).toContainText('This set-up is for your next run');

  await connectByScript(page, standIn);
  await api(page, 'connectFeed', live.feeds.access('alpaca'));
  const models = ['stand-in-small', 'stand-in-large'].map((model) => ({ agent: modelSpec({ model }).agent }));
  const next = await forward(page, 'start', {
    feed: 'binance',
    coins: ['BTC'],
    stocks: ['AAPL'],
    every: '1h',
    agents: models,
  });
  await expect.poll(() => standIn.calls.length).toBe(2);
  await live.setClock(roundAt(3));
  await tour(page, [
    [LIVE.replace('<id>', next.id), plots(1), { 'Try a new prompt': 'text=Which model', End: 'text=Cancel' }],
  ]);
  await button(page, 'Remember it').last().click();
  await expectAccessible(page);
});

test('by keyboard alone: connect, edit the prompt, run, step, reprice and export', async ({
  page,
  standIn,
}) => {
  const { keyboard } = page;
  /** Every stop on the way must be in view, and marked. */
  const tabTo = async (target, key = 'Tab') => {
    await expect(target).toBeEnabled();
    const element = await target.elementHandle();
    for (let stops = 0; stops < 60; stops++) {
      const { there, unseen } = await element.evaluate((wanted) => {
        const { activeElement: focused } = document;
        const { top, bottom } = focused.getBoundingClientRect();
        const marked =
          getComputedStyle(focused).outlineStyle !== 'none' ||
          focused.closest('.prompt-editor, .divider') ||
          focused.tabIndex < 0;
        const seen = marked && bottom >= 0 && top <= innerHeight;
        return { there: focused === wanted, unseen: seen ? null : focused.cloneNode().outerHTML };
      });
      expect(unseen).toBeNull();
      if (there) return;
      await keyboard.press(key);
    }
    throw new Error(`${key} never came to ${target}`);
  };
  const enter = async (target, key) => {
    await tabTo(target, key);
    await keyboard.press('Enter');
  };
  const type = async (target, text, key) => {
    await tabTo(target, key);
    await keyboard.type(text);
  };
  standIn.answer = () => '{"action": "buy", "symbol": "IBM", "quantity": 100, "reason": "Cheap."}';
  await visit(page);

  const dialog = page.getByRole('dialog');
  const models = page.getByRole('button', { name: /^Models/ });
  await enter(models);
  await type(dialog.getByLabel('Provider'), 'OpenAI-c');
  await type(dialog.getByLabel('Address'), standIn.url);
  await expect(dialog.getByLabel('Address')).toHaveValue(standIn.url);
  await type(dialog.getByLabel('API key'), KEY);
  await enter(button(dialog, 'Connect'));
  await type(dialog.getByRole('combobox', { name: 'Model' }), 'stand-in-s');
  await enter(button(dialog, 'Use this model'));
  await expect(models).toBeFocused();
  await enter(button(page, 'Skip to the screen'), 'Shift+Tab');
  await expect(page.getByRole('main')).toBeFocused();

  expect((await page.locator('.prompt-editor').boundingBox()).height).toBeGreaterThanOrEqual(190);
  await type(page.getByRole('textbox', { name: 'System prompt' }), 'Be brief: {{ starting_c');
  await expect(page.locator('.suggest-widget')).toContainText('starting_cash');
  await keyboard.press('Tab');
  await keyboard.type(' }} ');
  await enter(button(page, 'Step'));
  await expect(stepTitle(page)).toHaveText('Step 1');
  await expect(button(page, 'Step')).toBeEnabled();
  await expect(button(page, 'Step')).toBeFocused();
  await keyboard.press('Enter');
  await expect(stepTitle(page)).toHaveText('Step 2');
  expect(standIn.calls[1].messages[0].content).toMatch(/^Be brief: 100000 You/);
  await expect(button(page, 'Resume')).toBeEnabled();
  await enter(button(page, 'Stop'));
  await expectStatus(page, 'stopped');
  await keyboard.press('ArrowLeft');
  await expect(stepTitle(page)).toHaveText('Step 1');
  await tabTo(region(page, 'Set-up'), 'F6');
  await keyboard.press('Shift+F6');
  await expect(region(page, 'Inspector')).toBeFocused();
  await tabTo(region(page, 'Headline figures'), 'F6');

  await enter(page.getByRole('link', { name: 'Reprice' }));
  await expect(page).toHaveTitle('Cost lab · Tapebench');
  await tabTo(page.getByRole('slider', { name: 'Minimum fee' }));
  await keyboard.press('End');
  // Two orders, at the slider's most of $100 each.
  await expect(region(page, 'Where the return went').getByRole('img')).toHaveAccessibleName(
    /Fees −\$200\.00/,
  );

  await enter(page.getByRole('link', { name: 'Runs', exact: true }), 'Shift+Tab');
  await expect(page.getByRole('main')).toBeFocused();
  await enter(button(page, 'Rename'));
  await keyboard.type('Brief\n');
  await expect(page.getByRole('link', { name: 'Brief' })).toBeVisible();
  await expect(button(page, 'Rename')).toBeFocused();
  const [download] = await Promise.all([page.waitForEvent('download'), enter(button(page, 'Export'))]);
  expect(JSON.parse(readFileSync(await download.path(), 'utf8')).run.stepsDone).toBe(2);
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  const expectFit = async (page, place) =>
    expect.soft([...(await overflows(page)), ...(await smallTargets(page))], place).toEqual([]);

  test('every slide of every lesson fits, and is tapped through', async ({ page }) => {
    for (const file of readdirSync('src/lessons/built-in').filter((name) => name.endsWith('.json'))) {
      const { slides } = JSON.parse(readFileSync(`src/lessons/built-in/${file}`, 'utf8'));
      await page.goto(`#/lessons/${file.replace('.json', '')}`);
      for (const [place, { title, prediction, panels }] of slides.entries()) {
        if (place > 0) await button(page, 'Next').tap();
        await expect(page.getByRole('heading', { name: title, exact: true })).toBeInViewport();
        await expect(page.locator('.telling .markdown')).toBeVisible();
        if (prediction) {
          if (prediction.number) await page.getByLabel('Your prediction').fill('2');
          else await page.locator('.choices button').last().tap();
          await expectFit(page, title);
          await button(page, 'Reveal').tap();
        }
        if (panels) await expect(page.locator('.stage :is(.plot svg, canvas)').first()).toBeVisible();
        await expectFit(page, title);
      }
    }
  });

  test('the menu leads to every screen, none scrolls sideways, and a student trades by hand', async ({
    page,
  }) => {
    await visit(page);
    for (const [route, last] of EMPTY.filter(([route]) => route.split('/').length === 2).reverse()) {
      await button(page, 'Screens').tap();
      await page.locator(`nav a[href="${route}"]`).first().tap();
      await expect(page.locator(last).first()).toBeVisible();
      expect.soft(await overflows(page), route).toEqual([]);
    }
    await page.getByLabel('Agent').selectOption('person');
    await button(page, 'Run').tap();
    const ticket = region(page, 'Order ticket');
    await expect(ticket.getByRole('heading')).toBeInViewport();
    await ticket.getByLabel('Quantity').fill('10');
    await ticket.getByRole('button', { name: 'Buy AAPL' }).tap();
    await expect(button(ticket, 'Send 1 order')).toBeInViewport({ ratio: 1 });
    await button(ticket, 'Send 1 order').tap();
    await expect(ticket).toContainText('You hold 10');
    expect(await overflows(page)).toEqual([]);
  });
});
