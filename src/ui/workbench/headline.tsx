import { type JSX, useMemo, useState } from 'react';
import { costTotals } from '../../evaluation/figures';
import { agentCurve, conventionOf, scoreCurve, scoredPart, startingMoney } from '../../evaluation/scoring';
import type { Log } from '../../run/log';
import type { RunRecord } from '../../run/record';
import { quantityText } from '../../text';
import { moneyText, NO_FIGURE, returnText, spendText, toneOf } from '../shared/format';
import { OriginBadges, StatusBadge } from '../shared/run-status';
import { FiguresDialog } from './figures-dialog';
import type { Scene } from './selection';

const TITLES = ['Net return', 'Before costs', 'Buy and hold', 'Max drawdown', 'Trading costs', 'Model spend'];

function headlineOf(run: RunRecord, log: Log, horizon: number): { text: string; tone?: string }[] {
  const scored = scoredPart(run, log, horizon);
  const { totalReturn, maxDrawdown } = scoreCurve(run, agentCurve(scored));
  const costs = costTotals(scored.events).total;
  const share = (fraction: number): string => returnText(scored.time.length > 0 ? fraction : null);
  return [
    { text: share(totalReturn), tone: toneOf(totalReturn) },
    { text: share(totalReturn + costs / startingMoney(run)) },
    { text: share(scoreCurve(run, { equity: scored.buyAndHold }).totalReturn) },
    { text: share(-maxDrawdown) },
    { text: moneyText(costs, run.setup) },
    { text: run.setup.agent.kind === 'llm' ? spendText(run.spend) : 'none' },
  ];
}

export function Headline({ scene }: { scene?: Scene }): JSX.Element {
  const [showAll, setShowAll] = useState(false);
  const { run, log, horizon } = scene ?? {};
  const figures = useMemo(
    () => (run && log && horizon ? headlineOf(run, log, horizon) : undefined),
    [run, log, horizon],
  );
  return (
    <section className="panel headline" aria-label="Headline figures">
      <div className="row">
        <h2 className="clip">{run?.name ?? 'No run yet'}</h2>
        {run && <OriginBadges run={run} />}
        {run && <StatusBadge run={run} />}
        {scene && scene.step < scene.horizon - 1 && (
          <span className="muted small nowrap" title="The figures cover the run, not the selected step.">
            to step {quantityText(scene.horizon)}
          </span>
        )}
        {figures && (
          <button type="button" className="text-button push" onClick={() => setShowAll(true)}>
            All figures
          </button>
        )}
      </div>
      <dl>
        {TITLES.map((title, index) => (
          <div key={title}>
            <dt>{index === 0 && run && conventionOf(run)?.logReturn ? 'Log return' : title}</dt>
            <dd className={figures ? figures[index].tone : 'muted'}>{figures?.[index].text ?? NO_FIGURE}</dd>
          </div>
        ))}
      </dl>
      {showAll && scene && (
        <FiguresDialog run={scene.run} log={scene.log} onClose={() => setShowAll(false)} />
      )}
    </section>
  );
}
