import { type JSX, useId, useState } from 'react';
import { forwardTests } from '../../api/forward';
import { startingMoney } from '../../evaluation/scoring';
import type { ForwardEntrant, ForwardView } from '../../forward/forward-test';
import type { RunRecord } from '../../run/record';
import { quantityText } from '../../text';
import { Swatch } from '../compare/swatch';
import { Badge } from '../shared/callout';
import { NumberInput } from '../shared/fields';
import { billText, moneyText, NO_FIGURE, returnText, spendText, toneOf } from '../shared/format';
import { hrefOf } from '../shared/route';
import { reportFailure } from '../shared/view';

const COLUMNS = ['Agent', 'Equity', 'Return', 'Fills', 'Cost of waiting', 'Missed rounds', 'Bill', 'Cap, $'];
const HINTS: Record<string, string> = {
  'Cost of waiting':
    'What prices moved against its fills between each snapshot and its answer. It is already in the equity. Coins only: stocks have no real book.',
};

function waitingText(cost: number | null): string {
  if (cost === null) return NO_FIGURE;
  return cost < 0 ? `saved ${billText(-cost)}` : billText(cost);
}

/** Saved on request, so that a round never meets a figure that is half typed. */
function CapEditor({ run }: { run: RunRecord }): JSX.Element {
  const id = useId();
  const [typed, setTyped] = useState<number | null>();
  const changed = typed !== undefined && typed !== run.spend.cap;
  return (
    <form
      className="forward-cap"
      onSubmit={(event) => {
        event.preventDefault();
        if (changed) reportFailure(forwardTests.setCap(run.id, typed));
      }}
    >
      <label className="visually-hidden" htmlFor={id}>
        Spending cap of {run.name}
      </label>
      {changed && (
        <button type="submit" className="link-button">
          Save
        </button>
      )}
      <NumberInput
        id={id}
        blank="none"
        max={1e6}
        value={typed === undefined ? run.spend.cap : typed}
        onChange={setTyped}
      />
    </form>
  );
}

function AgentRow({ entrant, place }: { entrant: ForwardEntrant; place: number }): JSX.Element {
  const { run, log, fills, costOfWaiting, missed, deciding } = entrant;
  const { agent } = run.setup;
  const equity = log.equity.at(-1) ?? startingMoney(run);
  const gain = equity / startingMoney(run) - 1;
  const priced = agent.kind === 'llm' && Boolean(agent.price?.input || agent.price?.output);
  const { cap } = run.spend;
  return (
    <tr>
      <th>
        <span className="row">
          <Swatch place={place} />
          <a href={hrefOf({ screen: 'workbench', runId: run.id })}>{run.name}</a>
          {deciding && <Badge tone="accent">deciding…</Badge>}
        </span>
        {run.message && (
          <p className={`small ${run.status === 'finished' ? 'muted' : 'warn'}`}>{run.message}</p>
        )}
      </th>
      <td>{moneyText(equity, run.setup)}</td>
      <td className={toneOf(gain)}>{returnText(gain)}</td>
      <td>{quantityText(fills)}</td>
      <td title={costOfWaiting === null ? 'No fill of a coin on a real book' : undefined}>
        {waitingText(costOfWaiting)}
      </td>
      <td className={missed > 0 ? 'warn' : undefined}>{quantityText(missed)}</td>
      <td>{agent.kind === 'llm' ? spendText(run.spend) : NO_FIGURE}</td>
      <td>
        {priced && run.status !== 'finished' ? (
          <CapEditor run={run} />
        ) : cap === null ? (
          NO_FIGURE
        ) : (
          billText(cap)
        )}
      </td>
    </tr>
  );
}

export function AgentTable({ entrants }: ForwardView): JSX.Element {
  return (
    <section className="panel forward-agents" aria-label="Agents">
      <table className="table ruled">
        <thead>
          <tr>
            {COLUMNS.map((title) => (
              <th key={title} title={HINTS[title]}>
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {entrants.map((entrant, place) => (
            <AgentRow key={entrant.run.id} entrant={entrant} place={place} />
          ))}
        </tbody>
      </table>
    </section>
  );
}
