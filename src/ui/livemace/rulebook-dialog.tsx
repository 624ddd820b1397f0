import { type JSX, lazy, Suspense } from 'react';
import { covers } from '../../benchmarks/livemace/rules/coverage';
import {
  picksSymbols,
  RULEBOOK,
  type Rule,
  type Rulebook,
  rulebookLabel,
} from '../../benchmarks/livemace/rules/rulebook';
import { rulesText } from '../../benchmarks/livemace/rules/text';
import { sentenceOf } from '../../benchmarks/livemace/rules/wording';
import { Callout } from '../shared/callout';
import { Dialog } from '../shared/dialog';
import { CheckField } from '../shared/fields';
import { Guard } from '../shared/guard';
import { Scroller } from '../shared/scroller';
import { AddRule } from './add-rule';
import { changeRulebook, typeRules, useIdleRules, useListings, useRulebook } from './use-rulebook';

const RulebookEditor = lazy(async () => ({ default: (await import('./rulebook-editor')).RulebookEditor }));

const PAPER_TEXT = rulesText(RULEBOOK.rules);
const LEVELS: Record<Rule['level'], string> = {
  R0: 'hard, and first',
  R1: 'hard',
  R2: 'soft, scored from 0 to 1',
};

function RuleList({ rulebook }: { rulebook: Rulebook }): JSX.Element {
  const idle = useIdleRules(rulebook);
  const listings = useListings();
  return (
    <Scroller as="section" className="rule-list stack" aria-label="The rules of the next run">
      {Object.entries(LEVELS).map(([level, about]) => {
        const rules = rulebook.rules.filter((rule) => rule.level === level);
        return (
          rules.length > 0 && (
            <div key={level}>
              <h3>
                {level} <span className="muted small">{about}</span>
              </h3>
              <dl>
                {rules.map((rule) => (
                  <div key={rule.id}>
                    <dt className="muted">{rule.id}</dt>
                    <dd>
                      {sentenceOf(rule)}
                      {listings && picksSymbols(rule) && !idle.has(rule.id) && (
                        <p className="muted small">
                          In this market:{' '}
                          {listings.flatMap((one) => (covers(rule, one) ? one.symbol : [])).join(', ')}.
                        </p>
                      )}
                      {idle.has(rule.id) && (
                        <p className="warn small">{idle.get(rule.id)} So it is not scored.</p>
                      )}
                    </dd>
                  </div>
                ))}
              </dl>
            </div>
          )
        );
      })}
    </Scroller>
  );
}

export function RulebookDialog({ onClose }: { onClose(): void }): JSX.Element {
  const { rulebook, text, faults } = useRulebook();
  return (
    <Dialog wide title="Rulebook" onClose={onClose}>
      <div className="rulebook-panes">
        <Guard>
          <Suspense fallback={<div className="prompt-editor" />}>
            <RulebookEditor text={text} faults={faults} onChange={typeRules} />
          </Suspense>
        </Guard>
        <RuleList rulebook={rulebook} />
      </div>
      <AddRule />
      {faults.length > 0 && (
        <Callout tone="down">
          <p>
            {faults[0].message}
            {faults.length > 1 && ` (and ${faults.length - 1} more)`}
          </p>
          <p className="muted small">
            Your text is kept. Until it is mended, runs use the rules in the list: {rulebookLabel(rulebook)}.
          </p>
        </Callout>
      )}
      <div className="row">
        <CheckField
          label="Enforce the hard rules"
          hint="Refuses an order that would break one. Off, as in the paper, it trades and is scored."
          value={rulebook.enforce}
          onChange={(enforce) => changeRulebook({ enforce })}
        />
        <button
          type="button"
          className="button push"
          title="Back to the paper's rules. Undo in the editor brings yours back."
          disabled={text === PAPER_TEXT}
          onClick={() => typeRules(PAPER_TEXT)}
        >
          Reset
        </button>
      </div>
    </Dialog>
  );
}
