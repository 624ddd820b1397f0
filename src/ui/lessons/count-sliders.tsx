import type { JSX } from 'react';
import { Slider } from '../shared/slider';

export interface Count {
  label: string;
  stops: number[];
  text(value: number): string;
}

export const upTo = (least: number, most: number): number[] =>
  Array.from({ length: most - least + 1 }, (_, step) => least + step);

export interface ControlProps<Scene> {
  scene: Scene;
  names: string[];
  onChange(scene: Scene): void;
}

/** A slider for each of a scene's counts that the slide names. */
export function CountSliders<Name extends string, Scene extends Record<Name, number>>({
  counts,
  scene,
  names,
  onChange,
}: ControlProps<Scene> & { counts: Record<Name, Count> }): JSX.Element[] {
  return (Object.keys(counts) as Name[])
    .filter((name) => names.includes(name))
    .map((name) => (
      <Slider
        key={name}
        {...counts[name]}
        text={counts[name].text(scene[name])}
        value={scene[name]}
        onChange={(value) => onChange({ ...scene, [name]: value })}
      />
    ));
}
