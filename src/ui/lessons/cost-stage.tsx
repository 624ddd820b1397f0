import { type JSX, useMemo } from 'react';
import { resolveCosts } from '../../exchange/costs';
import { freeSpecs, type SceneOf } from '../../lessons/scene';
import type { OutcomeOf } from '../../service/lessons';
import { LabView, PANEL_NAMES } from '../lab/lab-view';
import { type OpenSubject, useSubjects } from '../lab/queries';
import { SLIDER_NAMES, Sliders } from '../lab/sliders';
import { ReturnLines } from './return-lines';

interface CostProps {
  scene: SceneOf<'costs'>;
  outcome: OutcomeOf<'costs'>;
  names: string[];
}

function useTraders(scene: SceneOf<'costs'>): OpenSubject[] | undefined {
  return useSubjects(freeSpecs(scene).map((spec) => ({ spec }))).subjects;
}

export function CostPanels({ scene, outcome, names }: CostProps): JSX.Element {
  const subjects = useTraders(scene);
  const answer = useMemo(() => ({ input: outcome.settings, output: outcome.report }), [outcome]);
  const panels = useMemo(() => PANEL_NAMES.filter((name) => names.includes(name)), [names]);
  return (
    <>
      {names.includes('race') && <ReturnLines title="Return so far" lines={outcome.lines} />}
      {subjects && panels.length > 0 && <LabView subjects={subjects} answer={answer} panels={panels} />}
    </>
  );
}

export function CostControls({
  scene,
  outcome,
  names,
  onChange,
}: CostProps & { onChange(scene: SceneOf<'costs'>): void }): JSX.Element | undefined {
  const subjects = useTraders(scene);
  return (
    subjects && (
      <Sliders
        names={SLIDER_NAMES.filter((name) => names.includes(name))}
        subject={subjects[0]}
        settings={{ costs: resolveCosts(scene.costs), delay: scene.delay, scale: scene.scale }}
        spreadBps={outcome.report.spreadBps}
        onChange={(settings) => onChange({ ...scene, ...settings })}
      />
    )
  );
}
