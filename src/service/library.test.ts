import 'fake-indexeddb/auto';
import { describe, expect, it } from 'vitest';
import { BENCHMARKS } from '../benchmarks/catalogue';
import { versionsTried } from '../prompts/trials';
import { versionLabel } from '../prompts/version';
import { builtInPrompts } from '../run/resolve-agent';
import { BENCHMARK_IDS, PROMPT_PRESET_IDS } from '../run/spec';
import { db } from '../storage/database';
import { withModel } from '../testing/lab-runs';
import { marketOf } from '../testing/markets';
import { engine } from './engine';

const lab = withModel(marketOf({ X: [10, 11, 12, 13] }));

const make = (prompt, spec = {}) =>
  engine.create(
    { dataset: 'test', agent: { kind: 'llm', connection: 'local', model: 'm', prompt }, ...spec },
    lab.connection,
  );
const library = async () =>
  Object.fromEntries(
    (await engine.promptVersions()).map((version) => [
      versionLabel(version),
      version.prompts.trader.system.slice(0, 10),
    ]),
  );
const versionOf = async (run) => (await engine.result(run.id)).promptVersion;

describe('the library', () => {
  it('files each text once, after the built-in one, and a run points to its own', async () => {
    const runs = [
      await make('One.'),
      await make('Two.'),
      await make('One.'),
      await make('Three.', { promptName: 'mine' }),
    ];
    expect(await library()).toEqual({
      'standard v1': 'You manage',
      'standard v2': 'One.',
      'standard v3': 'Two.',
      'mine v1': 'Three.',
    });
    for (const run of runs)
      expect((await db.promptVersions.get(await versionOf(run))).prompts).toEqual(run.setup.agent.prompts);
    expect(runs.map(({ name }) => name.split(' · ')[1])).toEqual([
      'standard v2',
      'standard v3',
      'standard v2',
      'mine v1',
    ]);
  });

  it('renames one version or a history, and deletes only what no run uses', async () => {
    const [one, two] = [await make('One.'), await make('Two.')];
    const id = await versionOf(two);
    await engine.relabelVersion(id, { name: ' short ', note: 'Shorter.' }, false);
    await engine.relabelVersion(await versionOf(one), { name: 'short', note: '' }, true);
    expect(await library()).toEqual({ 'short v1': 'Two.', 'short v2': 'You manage', 'short v3': 'One.' });
    expect((await engine.getRun(one.id)).name).toContain('m · short v3 · ');
    await expect(async () => engine.relabelVersion(id, { name: ' ', note: '' }, false)).rejects.toThrow(
      'give it a name',
    );
    await expect(engine.removeVersion(id)).rejects.toThrow('the 1 run made with it');
    await engine.remove(two.id);
    await engine.removeVersion(id);
    expect(Object.keys(await library())).toHaveLength(2);
  });

  it('goes through a file whole, and overwrites nothing', async () => {
    const run = await make('One.');
    const before = await engine.promptVersions();
    const [file, runFile] = [await engine.exportPrompts(), await engine.exportRun(run.id)];
    await db.promptVersions.clear();
    await engine.importPrompts(file);
    expect(await engine.promptVersions()).toEqual(before);

    await db.promptVersions.clear();
    await make('Other.');
    expect(await engine.importPrompts(file)).toMatchObject({ added: [{ number: 3 }], known: 1 });
    expect(await library()).toEqual({
      'standard v1': 'You manage',
      'standard v2': 'Other.',
      'standard v3': 'One.',
    });

    await db.promptVersions.clear();
    await engine.importRun(runFile);
    expect(await library()).toMatchObject({ 'imported v1': 'One.' });
  });

  it('refuses a bad file by its cause', async () => {
    const run = await make('One.');
    const text = await (await engine.exportPrompts()).text();
    const runText = await (await engine.exportRun(run.id)).text();
    await db.promptVersions.clear();
    for (const [bad, cause] of [
      ['Hello', 'not a Tapebench prompt file'],
      ['null', 'not a Tapebench prompt file'],
      [runText, 'This is a run file'],
      [text.slice(0, 200), 'cut short'],
      [text.replace('"version": 1', '"version": 2'), 'newer Tapebench'],
      [text.replace('"number": 2', '"number": "two"'), 'versions.1.number'],
      [text.replace('"trader": {', '"boss": {'), 'standard v1 has the roles boss'],
    ])
      await expect(engine.importPrompts(new Blob([bad]))).rejects.toThrow(cause);
    expect(await library()).toEqual({});
  });
});

describe('the prompt cache', () => {
  it('is defeated by what changes, in a tag too, and by symbols only when they are shuffled', () => {
    const text = '{{ market_rules }} {{ symbols }}\n{% if cash > 0 %}{{ time }}{% endif %}';
    expect(engine.cacheBreakers(text, 'sandbox', false)).toEqual([
      { name: 'cash', line: 2, column: 7 },
      { name: 'time', line: 2, column: 21 },
    ]);
    expect(engine.cacheBreakers(text, 'sandbox', true)[0].name).toBe('symbols');
    expect(engine.cacheBreakers('{{ cash', 'sandbox', false)).toEqual([]);
  });

  it.each(BENCHMARK_IDS)('is defeated by no built-in prompt of %s', (id) => {
    const prompts = PROMPT_PRESET_IDS.flatMap((preset) =>
      Object.values(builtInPrompts(BENCHMARKS[id].scaffold, preset)),
    );
    expect(prompts.flatMap(({ system = '' }) => engine.cacheBreakers(system, id, true))).toEqual([]);
  });
});

describe('windows', () => {
  const days = (start, end) => ({ dataset: 'test', start: `2020-01-0${start}`, end: `2020-01-0${end}` });

  it('count each version that has run on any of their days, even once its run is deleted', async () => {
    await make('One.', days(1, 2));
    await make('One.', days(2, 3));
    await engine.remove((await make('Two.', days(2, 3))).id);
    const { trials } = await engine.windowUse();
    expect([days(1, 1), days(2, 2), days(4, 4)].map((window) => versionsTried(trials, window))).toEqual([
      1, 2, 0,
    ]);
  });

  it('that are held out take a model only on purpose', async () => {
    const parent = await lab.run();
    await engine.holdOut(days(3, 4));
    await make('One.', days(1, 2));
    await make('', { agent: { kind: 'momentum' } });
    await expect(make('One.', days(2, 3))).rejects.toThrow('2020-01-03 to 2020-01-04 is held out');
    await expect(engine.fork(parent.id, 1, { prompt: 'Two.' }, lab.connection)).rejects.toThrow('held out');
    await make('One.', { ...days(3, 4), openHeldOut: true });
    await engine.release(days(3, 4));
    await make('Two.', days(3, 4));
    expect(await engine.runs()).toHaveLength(5);
  });
});
