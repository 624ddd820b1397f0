// Each kind of scene brings its own panels and controls.
import type { JSX } from 'react';
import type { Scene } from '../../lessons/scene';
import type { Outcome } from '../../service/lessons';
import { CostControls, CostPanels } from './cost-stage';
import { CrowdControls, CrowdPanels } from './crowd-stage';
import { OrderControls, OrderPanels } from './order-stage';
import { TradeControls, TradePanels } from './trade-stage';

interface StageProps {
  scene: Scene;
  outcome: Outcome;
  names: string[];
}

export function Panels({ scene, outcome, names }: StageProps): JSX.Element | null {
  if (outcome.kind === 'order') return <OrderPanels outcome={outcome} names={names} />;
  if (outcome.kind === 'crowd') return <CrowdPanels outcome={outcome} names={names} />;
  if (outcome.kind === 'trades') return <TradePanels outcome={outcome} names={names} />;
  return scene.kind === 'costs' ? <CostPanels scene={scene} outcome={outcome} names={names} /> : null;
}

export function Controls({
  scene,
  outcome,
  ...props
}: StageProps & { onChange(scene: Scene): void }): JSX.Element | null {
  if (scene.kind === 'order') return <OrderControls scene={scene} {...props} />;
  if (scene.kind === 'crowd') return <CrowdControls scene={scene} {...props} />;
  if (scene.kind === 'trades') return <TradeControls scene={scene} {...props} />;
  return outcome.kind === 'costs' ? <CostControls scene={scene} outcome={outcome} {...props} /> : null;
}
