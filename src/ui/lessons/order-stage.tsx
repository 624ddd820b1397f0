import type { JSX } from 'react';
import { benchSetupOf, type SceneOf } from '../../lessons/scene';
import type { OutcomeOf } from '../../service/lessons';
import { BENCH_CONTROLS, BENCH_PANELS, BenchControls, BenchView } from '../book';
import type { ControlProps } from './count-sliders';
import { WaitingChart } from './waiting-chart';

export function OrderPanels({
  outcome,
  names,
}: {
  outcome: OutcomeOf<'order'>;
  names: string[];
}): JSX.Element {
  const panels = BENCH_PANELS.filter((name) => names.includes(name));
  return (
    <>
      {names.includes('waiting') && <WaitingChart outcome={outcome} />}
      {panels.length > 0 && <BenchView setup={outcome.setup} report={outcome.report} panels={panels} />}
    </>
  );
}

export function OrderControls({ scene, names, onChange }: ControlProps<SceneOf<'order'>>): JSX.Element {
  return (
    <BenchControls
      setup={benchSetupOf(scene)}
      names={BENCH_CONTROLS.filter((name) => names.includes(name))}
      onChange={({ kind, ...setup }) => onChange({ ...scene, ...setup, type: kind, costs: scene.costs })}
    />
  );
}
