import { useMutation } from '@tanstack/react-query';
import { type JSX, useState } from 'react';
import { createExperiment, driveExperiment, estimateExperiment } from '../../api/experiments';
import type { Estimate } from '../../service/estimates';
import { counted, quantityText } from '../../text';
import { useWindowUse } from '../prompts/queries';
import { Callout } from '../shared/callout';
import { NumberField } from '../shared/fields';
import { billText, compactText } from '../shared/format';
import { useConnections } from '../shared/queries';
import { navigate } from '../shared/route';
import { Scroller } from '../shared/scroller';
import { useLatest } from '../shared/use-latest';
import { reportFailure } from '../shared/view';
import { updateDesign, useDesign } from './design';
import { Figures, Tick } from './parts';
import { ConcurrencyField, RateLimits } from './terms-fields';
import type { Drawn } from './use-grid';

/** Half as much again as the estimate, with room for the calls in flight, rounded up to two figures. */
function suggestedBudget({ dollars, dearestCall, modelRuns }: Estimate, concurrency: number): number {
  const enough = 1.5 * dollars + dearestCall * Math.min(concurrency, modelRuns);
  const step = Math.max(0.01, 10 ** (Math.floor(Math.log10(enough)) - 1));
  return Math.min(1e6, Number((Math.ceil(enough / step) * step).toFixed(2)));
}

function Totals({ estimate }: { estimate: Estimate }): JSX.Element {
  const { runs, calls, inputTokens, outputTokens, dollars, unpriced } = estimate;
  const known = dollars === 0 ? 'free' : `about ${billText(dollars)}`;
  const figures = {
    Runs: quantityText(runs),
    'Model calls': quantityText(calls),
    Tokens: compactText(inputTokens + outputTokens),
    Bill: unpriced.length === 0 ? known : dollars > 0 ? `over ${billText(dollars)}` : 'unknown',
  };
  return <Figures figures={figures} />;
}

const SHOWN_PROBLEMS = 3;

export function LaunchPanel({ grid, loading, alone, problem }: Drawn): JSX.Element {
  const concurrency = useDesign((design) => design.concurrency);
  // The estimate depends on these as well as on the grid.
  const known = [useWindowUse().heldOut, useConnections().map(({ id, baseUrl }) => [id, baseUrl])];
  const asked = problem || loading ? undefined : { grid: { ...grid, name: undefined }, known };
  const { answer, error, isCurrent } = useLatest('experiment', asked, (input) =>
    estimateExperiment(input.grid),
  );
  const [ownBudget, setBudget] = useState<number | null>();
  /** A tick opens the days that it was given for, and no others. */
  const [opened, setOpened] = useState('');
  const fault = problem ?? error?.message;
  const estimate = fault ? undefined : answer?.output;
  const { unpriced = [], problems = [], heldOut = [], modelRuns = 0, dollars = 0 } = estimate ?? {};
  const held = heldOut.map(({ start, end }) => `${start} to ${end}`).join(', ');
  const capped = estimate && unpriced.length === 0 && dollars > 0;
  const budget = !capped
    ? null
    : ownBudget === undefined
      ? suggestedBudget(estimate, concurrency)
      : ownBudget;
  const launch = useMutation({
    async mutationFn() {
      const base = { ...grid.base, ...(held && { openHeldOut: true }) };
      const { id } = await createExperiment({ ...grid, base }, { budget, concurrency });
      reportFailure(driveExperiment(id));
      navigate({ screen: 'experiments', experimentId: id });
    },
  });
  const ready = estimate && isCurrent && problems.length === 0 && (!held || opened === held);
  const sizes = grid.axes.filter(({ levels }) => levels.length > 1);
  const product = sizes.reduce((runs, { levels }) => runs * levels.length, 1);
  const connections = grid.axes.flatMap(({ levels }) =>
    levels.map(({ patch }) => Object(patch.agent).connection),
  );
  return (
    <section className="panel launch" aria-label="Estimate" aria-busy={!isCurrent && !fault}>
      <div className="panel-head">
        <h2>Estimate</h2>
        {!isCurrent && !fault && <span className="muted small push">Checking every run…</span>}
      </div>
      <Scroller className="panel-body stack">
        {fault && <Callout tone="warn">{fault}</Callout>}
        {alone && !fault && (
          <Callout tone="warn">Nothing to compare but baselines. Tick a second prompt or agent.</Callout>
        )}
        {estimate && problems.length === 0 && <Totals estimate={estimate} />}
        <table className="table axis-sizes">
          <tbody>
            {sizes.map(({ name, levels }, place) => (
              <tr key={name + levels[0].label} title={levels.map(({ label }) => label).join(', ')}>
                <th>{name}</th>
                <td>
                  {place > 0 && '× '}
                  {levels.length}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
        {estimate && isCurrent && estimate.runs < product && (
          <p className="muted small">
            {counted(product - estimate.runs, 'combination')} would equal another, such as a scripted agent
            under a second prompt, and will not run twice.
          </p>
        )}
        {problems.slice(0, SHOWN_PROBLEMS).map(({ message, cells }) => (
          <Callout key={message} tone="down">
            <p>{message}</p>
            <p className="muted small">
              {cells[0]}
              {cells.length > 1 && `, and ${counted(cells.length - 1, 'more run')}`}
            </p>
          </Callout>
        ))}
        {problems.length > SHOWN_PROBLEMS && (
          <p className="down small">And {counted(problems.length - SHOWN_PROBLEMS, 'more problem')}.</p>
        )}
        {unpriced.length > 0 && (
          <Callout tone="warn">
            The price of {unpriced.join(' and ')} is unknown, so no budget can hold. Enter it beside the
            model.
          </Callout>
        )}
        {held && (
          <Callout tone="warn">
            <p>
              {held} is held out for a last test. Once a version has run there, those days are no longer
              fresh.
            </p>
            <Tick on={opened === held} onChange={(on) => setOpened(on ? held : '')}>
              Open the held-out days
            </Tick>
          </Callout>
        )}
        {modelRuns > 0 && (
          <p className="muted small">
            The length of replies is a guess. Corrections add calls; replies that are already on a tape are
            free.
          </p>
        )}
      </Scroller>
      <div className="stack launch-foot">
        <div className="design-fields halves">
          {capped && (
            <NumberField label="Budget, $" blank="none" max={1e6} value={budget} onChange={setBudget} />
          )}
          <ConcurrencyField value={concurrency} onChange={(value) => updateDesign({ concurrency: value })} />
        </div>
        {budget !== null && budget < dollars && (
          <p className="warn small">It will probably pause at the budget before it ends.</p>
        )}
        <RateLimits names={connections} />
        {launch.error && <Callout tone="down">{launch.error.message}</Callout>}
        <button
          type="button"
          className="button primary"
          disabled={!ready || launch.isPending}
          onClick={({ detail }) => detail < 2 && launch.mutate()}
        >
          {modelRuns > 0 && budget === null && (capped || unpriced.length > 0)
            ? 'Start with no budget'
            : 'Start'}
        </button>
      </div>
    </section>
  );
}
