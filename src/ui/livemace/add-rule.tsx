import { type JSX, useState } from 'react';
import { picksSymbols, RULEBOOK, type Rule } from '../../benchmarks/livemace/rules/rulebook';
import { rulesText } from '../../benchmarks/livemace/rules/text';
import { sentenceOf, TOPICS } from '../../benchmarks/livemace/rules/wording';
import { typeRules, useListings, useRulebook } from './use-rulebook';

/** The paper's first rule of the kind, under a free id, and about a symbol of this market. */
function exampleOf(check: string, rules: Rule[], symbol?: string): Rule {
  const model = RULEBOOK.rules.find((rule) => rule.check === check) as Rule;
  const idAt = (place: number): string => `${model.level}-${String(place).padStart(2, '0')}`;
  let place = 1;
  while (rules.some(({ id }) => id === idAt(place))) place++;
  const rule = { ...model, id: idAt(place) };
  if (!picksSymbols(rule) || !symbol) return rule;
  const { id, level } = rule;
  const symbols = [symbol];
  return rule.check === 'barred'
    ? { id, level, check: rule.check, symbols }
    : { id, level, check: rule.check, symbols, min: rule.min, max: rule.max };
}

export function AddRule(): JSX.Element {
  const [check, setCheck] = useState('leverage');
  const {
    rulebook: { rules },
    faults,
  } = useRulebook();
  const symbol = useListings()?.[0]?.symbol;
  return (
    <div className="row">
      <select aria-label="Kind of check" value={check} onChange={({ target }) => setCheck(target.value)}>
        {Object.keys(TOPICS).map((kind) => (
          <option key={kind} value={kind}>
            {kind}: {sentenceOf(exampleOf(kind, rules, symbol))}
          </option>
        ))}
      </select>
      <button
        type="button"
        className="button"
        title={faults.length > 0 ? 'Mend the error first.' : 'Adds this example at the end, for you to edit.'}
        // The text is written afresh from the sound rules, which would lose a faulty edit.
        disabled={faults.length > 0}
        onClick={() => typeRules(rulesText([...rules, exampleOf(check, rules, symbol)]))}
      >
        Add rule
      </button>
    </div>
  );
}
