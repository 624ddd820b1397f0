import { type CSSProperties, type JSX, type ReactNode, useId } from 'react';

interface SliderProps {
  label: string;
  /** The value, in words. */
  text: string;
  /** The values that it can take, ascending. One between two of them shows at the nearer. */
  stops: number[];
  value: number;
  onChange(value: number): void;
  children?: ReactNode;
}

/** 1, 1.2, 1.5, 2 and so on through each power of ten. */
export function roundStops(least: number, most: number): number[] {
  const stops: number[] = [];
  for (let power = Math.floor(Math.log10(least)); 10 ** power <= most; power++)
    stops.push(...[1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8].map((digits) => Number(`${digits}e${power}`)));
  return stops.filter((stop) => stop >= least && stop <= most);
}

export function Slider({ label, text, stops, value, onChange, children }: SliderProps): JSX.Element {
  const id = useId();
  const above = stops.findIndex((stop) => stop >= value);
  const place =
    above < 0
      ? stops.length - 1
      : above > 0 && value - stops[above - 1] < stops[above] - value
        ? above - 1
        : above;
  return (
    <div className="slider">
      <div className="row">
        <label htmlFor={id}>{label}</label>
        {children}
        <span className="muted push clip">{text}</span>
      </div>
      <input
        id={id}
        type="range"
        min={0}
        max={stops.length - 1}
        value={place}
        aria-valuetext={text}
        style={{ '--filled': `${(100 * place) / (stops.length - 1)}%` } as CSSProperties}
        onChange={({ target }) => onChange(stops[target.valueAsNumber])}
      />
    </div>
  );
}
