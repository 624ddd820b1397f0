import type { JSX, ReactNode } from 'react';
import { type Scene, selectStep } from '../selection';

export function StepLink({
  scene,
  step,
  children,
}: {
  scene: Scene;
  step: number;
  children?: ReactNode;
}): JSX.Element {
  return (
    <button type="button" className="link-button" onClick={() => selectStep(step, scene.run.stepsDone)}>
      {children ?? `step ${step + 1}`}
    </button>
  );
}
