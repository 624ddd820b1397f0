import { type JSX, useMemo, useState } from 'react';
import { BENCHMARKS } from '../../benchmarks/catalogue';
import type { Period } from '../../process/card';
import { MECHANISMS } from '../../process/meanings';
import { meanAcross } from '../../process/over-time';
import { OUTCOME_IDS, type Outcome, pairingsOf } from '../../process/paired';
import { counted } from '../../text';
import { Dialog } from '../shared/dialog';
import { CsvButton } from '../shared/export-buttons';
import { NO_FIGURE, toneOf } from '../shared/format';
import { benchmarkOf, Lacking, nameAmong, type PanelProps } from './panel';
import { RunLinks } from './run-links';
import { signedText } from './wording';

const TITLE = 'Base against mechanism';
const HEADINGS = ['Return', 'Surges', 'Drawdown', 'Tail loss'];

function Gains({ read }: { read(name: keyof Outcome): number | null }): JSX.Element[] {
  return OUTCOME_IDS.map((name) => {
    const gain = read(name);
    const text =
      gain === null ? NO_FIGURE : name === 'surges' ? signedText(gain, 0, 1) : signedText(gain * 100, 2);
    return (
      <td key={name} className={/[1-9]/.test(text) ? toneOf(gain ?? 0) : ''}>
        {text}
      </td>
    );
  });
}

function Head({ first }: { first: string[] }): JSX.Element {
  return (
    <thead>
      <tr>
        {[...first, ...HEADINGS].map((heading) => (
          <th key={heading}>{heading}</th>
        ))}
      </tr>
    </thead>
  );
}

export function GainsPanel({ entrants, process: { readings } }: PanelProps): JSX.Element {
  const [period, setPeriod] = useState<Period>('bar');
  const [opened, setOpened] = useState<string>();
  const rows = useMemo(() => {
    const pairings = pairingsOf(
      [...readings.values()].map(({ run, outcomes }) => ({ run, outcome: outcomes[period] })),
    );
    return entrants
      .filter((entrant) => MECHANISMS[benchmarkOf(entrant)])
      .map((entrant) => {
        const { key, cards } = entrant;
        const rivals = entrants.filter((other) => benchmarkOf(other) === benchmarkOf(entrant));
        return {
          key,
          label: `${BENCHMARKS[benchmarkOf(entrant)].name} · ${nameAmong(entrant, rivals)}`,
          pairs: cards.flatMap(({ run }) => {
            const pairing = pairings.get(run.id);
            return pairing ? { run, ...pairing } : [];
          }),
          read: (name: keyof Outcome) => meanAcross(cards, ({ run }) => pairings.get(run.id)?.gain[name]),
        };
      });
  }, [entrants, readings, period]);
  if (rows.every(({ pairs }) => pairs.length === 0))
    return (
      <Lacking title={TITLE}>
        It needs whole runs of LiveMACE's base and of a mechanism, with the same model, window, seed and
        terms.
      </Lacking>
    );
  const shown = rows.find(({ key }) => key === opened);
  return (
    <section className="panel" aria-label={TITLE}>
      <div className="panel-head">
        <h2>{TITLE}</h2>
        <select
          className="compact"
          aria-label="Period of surges and tail loss"
          value={period}
          onChange={({ target }) => setPeriod(target.value as Period)}
        >
          <option value="bar">Returns of each bar</option>
          <option value="round">Returns of each round</option>
        </select>
        <span className="push">
          <CsvButton
            title={TITLE}
            rows={() => [
              ['Entrant', 'Pairs', ...HEADINGS],
              ...rows.map(({ label, pairs, read }) => [label, pairs.length, ...OUTCOME_IDS.map(read)]),
            ]}
          />
        </span>
      </div>
      <div className="panel-body">
        <table className="table ruled">
          <Head first={['Gain over the base', 'Behind it']} />
          <tbody>
            {rows.map(({ key, label, pairs, read }) => (
              <tr key={key}>
                <th scope="row">{label}</th>
                <td className="nowrap">
                  {pairs.length > 0 ? (
                    <button
                      type="button"
                      className="link-button"
                      aria-label={`The pairs of ${label}`}
                      onClick={() => setOpened(key)}
                    >
                      {counted(pairs.length, 'pair')}
                    </button>
                  ) : (
                    <span className="muted small">no base run</span>
                  )}
                </td>
                <Gains read={read} />
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p className="compare-note muted small">
        Positive is better throughout: more return, more gains of 1% or over, less drawdown, a milder worst
        5%. All but surges are in percentage points. A few pairs prove nothing; Verdict tests a difference.
      </p>
      {shown && (
        <Dialog wide title={shown.label} onClose={() => setOpened(undefined)}>
          <table className="table ruled">
            <Head first={['Run']} />
            <tbody>
              {shown.pairs.map(({ run, bases, gain }) => (
                <tr key={run.id}>
                  <td>
                    <RunLinks runs={[run]} />
                    <p className="muted small">
                      against <RunLinks runs={bases} />
                    </p>
                  </td>
                  <Gains read={(name) => gain[name]} />
                </tr>
              ))}
            </tbody>
          </table>
        </Dialog>
      )}
    </section>
  );
}
