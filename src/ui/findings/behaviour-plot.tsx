import { dot, line, ruleX, text } from '@observablehq/plot';
import { type JSX, useCallback, useMemo, useState } from 'react';
import { mean } from '../../evaluation/convention';
import { type Conduct, MEASURES, type Measure } from '../../findings/behaviour';
import type { Review } from '../../findings/review';
import { counted, quantityText } from '../../text';
import { ChartCursor } from '../shared/chart-cursor';
import { FigurePanel } from '../shared/figure-panel';
import { compactText } from '../shared/format';
import { type Canvas, Plot } from '../shared/plot';

const MOST_GROUPS = 10;
const SMALLEST_GROUP = 5;

/** A recording has no token counts, so it is drawn by step. */
const placeOf = ({ context, step }: Conduct): number => context ?? step + 1;

/** The means of equal groups of neighbours. */
function trendOf(sorted: Conduct[], measure: Measure): [number, number][] {
  const groups = Math.min(MOST_GROUPS, Math.floor(sorted.length / SMALLEST_GROUP));
  return Array.from({ length: groups }, (_, group) => {
    const members = sorted.slice((group * sorted.length) / groups, ((group + 1) * sorted.length) / groups);
    return [mean(members.map(placeOf)), mean(members.map((member) => member[measure]))];
  });
}

export function BehaviourPlot({ review: { conduct, shifts } }: { review: Review }): JSX.Element {
  const [chosen, setChosen] = useState<Measure>();
  const measure = chosen ?? shifts[0]?.measure ?? 'orders';
  const { name, unit, write } = MEASURES[measure];
  const byStep = conduct[0].context === null;
  // A recording does not keep the calls that failed.
  const measures = (Object.keys(MEASURES) as Measure[]).filter((one) => !byStep || one !== 'errors');
  const shift = shifts.find((one) => one.measure === measure);
  const sorted = useMemo(() => conduct.toSorted((a, b) => placeOf(a) - placeOf(b)), [conduct]);
  const [cursor, setCursor] = useState(0);
  const [focused, setFocused] = useState(false);
  const point = Math.min(cursor, sorted.length - 1);
  const marked = focused ? sorted[point] : undefined;
  const draw = useCallback(
    ({ colours, em, width }: Canvas) => {
      const places = conduct.map(placeOf);
      const [least, most] = [Math.min, Math.max].map((pick) => places.reduce((a, b) => pick(a, b)));
      const top = conduct.reduce((highest, one) => Math.max(highest, one[measure]), 0) || 1;
      const drift = shift ? [shift.context] : [];
      const isRight = drift[0] > (least + most) / 2;
      return {
        marginTop: 2.6 * em,
        marginRight: 2.4 * em,
        marginBottom: 3.6 * em,
        marginLeft: 4.4 * em,
        x: {
          label: byStep ? 'Step' : 'Context length, tokens',
          labelAnchor: 'center',
          labelArrow: false,
          labelOffset: 3 * em,
          domain: least === most ? [0, 2 * most] : [least, most],
          tickSize: 0,
          inset: em / 2,
          ticks: Math.min(width / em / 8, most - least || 2),
          tickFormat: most - least > 5000 ? compactText : quantityText,
        } as const,
        y: {
          label: null,
          grid: true,
          tickSize: 0,
          ticks: 4,
          domain: [0, top],
          nice: true,
          tickFormat: write,
        },
        marks: [
          ruleX(drift, { stroke: colours.warn, strokeDasharray: '4 3', insetTop: -1.8 * em }),
          text(drift, {
            x: (tokens) => tokens,
            frameAnchor: 'top',
            dy: -1.8 * em,
            dx: isRight ? -6 : 6,
            textAnchor: isRight ? 'end' : 'start',
            fill: colours.warn,
            text: (tokens) => `drift from ${quantityText(tokens)} tokens`,
          }),
          dot(conduct, {
            x: placeOf,
            y: measure,
            r: 3,
            fill: colours.accent,
            fillOpacity: 0.55,
            title: ({ step }) => `Step ${step + 1}`,
          }),
          line(trendOf(sorted, measure), { stroke: colours.text, strokeWidth: 1.5 }),
          dot(marked ? [marked] : [], { x: placeOf, y: measure, r: 6, stroke: colours.text }),
        ],
      };
    },
    [conduct, sorted, marked, measure, shift, byStep, write],
  );
  const title = byStep ? 'Behaviour by step' : 'Behaviour by context length';
  return (
    <section className="stack behaviour">
      <div className="row">
        <div className="tabs">
          {measures.map((one) => (
            <button key={one} type="button" aria-pressed={one === measure} onClick={() => setChosen(one)}>
              {MEASURES[one].name}
            </button>
          ))}
        </div>
        <p className="muted small push clip">A dot is a decision; the line is the mean of its neighbours.</p>
      </div>
      <FigurePanel
        title={title}
        aside={`${unit.replace(/^of/, 'share of')}${byStep ? '. The record has no token counts.' : ''}`}
        rows={() => [
          ['Step', 'Context, tokens', ...measures.map((one) => MEASURES[one].name)],
          ...conduct.map((decision) => [
            decision.step + 1,
            decision.context ?? '',
            ...measures.map((one) => decision[one]),
          ]),
        ]}
      >
        <Plot
          label={`${name} at ${counted(conduct.length, 'decision')}${shift ? `, with drift from ${quantityText(shift.context)} tokens` : ''}`}
          draw={draw}
        />
        <ChartCursor
          label={title}
          points={sorted.length}
          point={point}
          read={(at) => [
            `Step ${sorted[at].step + 1}`,
            ...(byStep ? [] : [`${quantityText(placeOf(sorted[at]))} tokens of context`]),
            `${name} ${write(sorted[at][measure])}`,
          ]}
          onMove={setCursor}
          onFocus={setFocused}
        />
      </FigurePanel>
    </section>
  );
}
