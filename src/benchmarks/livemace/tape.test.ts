// Each configuration through the stored tape, with every tool in use.
import 'fake-indexeddb/auto';
import { expect, it } from 'vitest';
import { eventsOfType } from '../../run/events';
import { LIVEMACE_IDS } from '../../run/spec';
import { engine } from '../../service/engine';
import { audit } from '../../share/audit';
import { readWholeRun } from '../../storage/runs';
import { withModel } from '../../testing/lab-runs';
import { nosy } from '../../testing/livemace/nosy';
import { day, marketOf } from '../../testing/markets';

const news = [
  { time: day(0) + 1, kind: 'news', symbols: ['AAPL'], headline: 'Apple earnings on 2020-01-01' },
];
const market = marketOf({ AAPL: [317, 321, 319, 330], MSFT: [53, 52, 55, 54] }, {}, { news });
const lab = withModel(market);

/** The stand-in is told no role or step. */
function answer({ messages, tools, body }) {
  const system = messages[0].content;
  const role = /^You run a trading/.test(system)
    ? 'trader'
    : /^You are the (manager|trading|news|coder|analyst|critic|executor)/.test(system)
      ? 'team'
      : 'router';
  const named = (body.tools ?? tools).map((tool) => ({ name: tool.function.name }));
  return nosy(['earnings'])({ role, step: 0, messages, tools: named });
}

it.each(LIVEMACE_IDS)(
  '%s resumes, forks and passes the audit, and blind it sends nothing real',
  async (benchmark) => {
    lab.standIn.answer = answer;
    const paused = await lab.run(
      { options: { callsATurn: 100 } },
      { benchmark, blind: true },
      { decisions: 3 },
    );
    const first = lab.calls();
    const { id, status, tally } = await lab.drive(paused.id);
    const last = lab.calls();
    expect([status, tally.failedSteps]).toEqual(['finished', 0]);
    expect(last.length).toBeLessThanOrEqual(first.length / 3);
    expect(JSON.stringify([...first, ...last].map(({ body }) => body))).not.toMatch(
      /AAPL|MSFT|Apple|2020-0|\b(317|321|319)\b(?![.\d])/,
    );

    const fork = await lab.drive((await engine.fork(id, 3, { model: 'large' }, lab.connection)).run.id);
    expect(lab.calls()).toHaveLength(last.length);
    const { log } = await audit(
      await readWholeRun((await engine.importRun(await engine.exportRun(fork.id))).id),
      market,
    );
    expect(eventsOfType(log.events, 'fill').length).toBeGreaterThan(0);
    expect(eventsOfType(log.events, 'tool').filter(({ outcome }) => outcome === 'invalid')).toEqual([]);
  },
);
