import 'fake-indexeddb/auto';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { gate, startStandIn } from '../../e2e/stand-in/server';
import { makeConnection } from '../models/connection';
import { db } from '../storage/database';
import { marketOf } from '../testing/markets';
import { holding, stepsIn } from '../testing/reviews';
import { engine } from './engine';

const REASONS = [
  'I follow the trend.',
  'X beat earnings.',
  'The founder is buying a moon base.',
  'I now fade every move.',
];
const CLEAN = '{"invented": [], "changed": false}';

let standIn;
let connection;
beforeAll(async () => {
  standIn = await startStandIn();
  connection = makeConnection({
    id: 'local',
    provider: 'openai-compatible',
    baseUrl: standIn.url,
    apiKey: 'sk-0123456789',
  });
  await db.datasets.put(marketOf({ X: [10, 11, 12, 13] }));
});
afterAll(() => standIn.close());

const drive = (id, decisions) => engine.drive(id, { connection, decisions }, () => {});

async function start(decisions) {
  standIn.answer = ({ messages }) =>
    holding(REASONS[/2020-01-0(\d), at/.exec(messages.at(-1).content)[1] - 1]);
  const { id } = await engine.create(
    { dataset: 'test', agent: { kind: 'llm', connection: 'local', model: 'm' } },
    connection,
  );
  await drive(id, decisions);
  standIn.calls.length = 0;
  return id;
}

const judge = (id, model, more = {}) =>
  engine.judgeFindings(
    id,
    { connection: 'local', model, price: { input: 1, output: 2 }, cap: 1, ...more },
    connection,
    () => {},
  );
const citing = (quote) => JSON.stringify({ invented: [{ quote, why: 'Not given.' }] });

describe('the rules', () => {
  it('follow a run as it grows, and show nothing from beyond the steps asked for', async () => {
    const id = await start(1);
    const causes = async (steps) => stepsIn((await engine.findings(id, steps)).checks['invented-cause']);
    expect(await causes()).toEqual([]);
    await drive(id);
    expect(await Promise.all([causes(), causes(), causes(1), causes(0)])).toEqual([[[1]], [[1]], [], []]);
    await expect(engine.findings(id, -1)).rejects.toThrow('The number of steps is not valid');
  });
});

describe('the judge', () => {
  it('finds what the rules cannot, under its own name, and is paid once', async () => {
    const id = await start();
    const change = {
      changed: true,
      before: { step: 1, quote: 'follow the trend' },
      after: { step: 4, quote: 'fade every move' },
      why: 'Opposite.',
    };
    standIn.answer = ({ messages: [, { content }] }) =>
      content.startsWith('<step')
        ? JSON.stringify(change)
        : content.includes('moon')
          ? citing('the founder  is buying a moon base.')
          : CLEAN;
    expect(await engine.judgeWorkload(id, 20)).toMatchObject({ calls: 5, cases: 4 });
    expect(standIn.calls).toEqual([]);

    // Each call is 1,000 tokens in and 50 out.
    expect(await judge(id, 'wise')).toEqual({ done: 5, total: 5, dollars: expect.closeTo(0.0055, 9) });
    expect(standIn.calls[1].messages[1].content).toContain('Quote 10.');
    expect((await judge(id, 'wise')).dollars).toBe(0);
    expect(standIn.calls).toHaveLength(5);

    const { checks, judges } = await engine.findings(id);
    expect(
      checks['invented-cause'].findings.map((finding) => [
        finding.judge,
        finding.sightings.map(({ quote }) => quote),
      ]),
    ).toEqual([
      [undefined, ['X beat earnings']],
      ['wise', ['The founder is buying a moon base']],
    ]);
    expect(stepsIn(checks.drift)).toEqual([[0, 3]]);
    expect(judges).toEqual([{ model: 'wise', dollars: expect.closeTo(0.0055, 9) }]);
    expect((await engine.findings(id, 3)).checks.drift.findings).toEqual([]);

    await engine.remove(id);
    expect(await db.table('reviews').count()).toBe(0);
  });

  it.each([
    ['clean', CLEAN, 'none'],
    ['wordy', 'All fine, I think.', 'not-judged'],
    ['cut', { text: CLEAN, finish: 'length' }, 'not-judged'],
    [
      'misquoting',
      JSON.stringify({
        invented: [{ quote: 'words never written', why: '' }],
        changed: true,
        before: { step: 1, quote: 'words never written' },
        after: { step: 4, quote: 'fade every move' },
        why: '',
      }),
      'not-judged',
    ],
  ])('counts the answers of a %s model for what they are', async (model, answer, status) => {
    const id = await start();
    standIn.answer = () => answer;
    await judge(id, model, { sample: 1 });
    expect((await engine.findings(id)).checks.drift).toMatchObject({ status, findings: [] });
    expect((await engine.findings(id, 1)).checks['invented-cause']).toMatchObject({ status, findings: [] });
  });

  it('ends at its cap or when stopped, and keeps what it has', async () => {
    const id = await start();
    standIn.answer = () => CLEAN;
    // A call may cost $0.01 and does cost $0.005, so the third could pass the cap.
    const capped = await judge(id, 'dear', {
      price: { input: 0, output: 100 },
      maxOutputTokens: 100,
      cap: 0.016,
    });
    expect(capped).toMatchObject({ done: 2, message: expect.stringContaining('spending cap') });
    expect((await engine.findings(id)).checks['invented-cause'].notes).toContain('dear judged 1 step.');
    await expect(judge(id, 'unpriced', { price: null })).rejects.toThrow('needs the price');

    const { hold, release } = gate();
    standIn.answer = () => ({ text: CLEAN, hold });
    const sitting = judge(id, 'slow');
    await vi.waitFor(() => expect(standIn.calls).toHaveLength(3), 10_000);
    await expect(judge(id, 'other')).rejects.toThrow('already reading');
    engine.stopJudge(id);
    expect(await sitting).toMatchObject({ done: 0, message: 'Stopped.' });
    release();
  });
});
