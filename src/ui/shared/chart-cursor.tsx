import './chart-cursor.css';
import { type JSX, type KeyboardEvent, type ReactNode, useState } from 'react';

const ZOOMS: Record<string, number> = { '+': 0.5, '=': 0.5, '-': 2, '0': Infinity };

interface ChartCursorProps {
  label: string;
  points: number;
  point: number;
  /** What the chart shows at a point: its time, and then each figure. */
  read(point: number): string[];
  /** The same in less room, where the words would cover the chart. */
  show?(point: number): ReactNode[];
  onMove(point: number): void;
  onFocus?(focused: boolean): void;
  zoom?: {
    inView(): number;
    /** Multiplies the bars in view. */
    by(factor: number): void;
  };
}

/** Does by keyboard what a pointer does on the chart under it. A click passes through, and leaves a lesson its keys. */
export function ChartCursor({
  label,
  points,
  point,
  read,
  show,
  onMove,
  onFocus,
  zoom,
}: ChartCursorProps): JSX.Element | undefined {
  const [focused, setFocused] = useState(false);
  if (points === 0) return undefined;
  const focus = (has: boolean): void => {
    setFocused(has);
    onFocus?.(has);
  };
  const onKey = (event: KeyboardEvent): void => {
    const { key, altKey, ctrlKey, metaKey, shiftKey } = event;
    if (altKey || ctrlKey || metaKey) return;
    const page = Math.ceil((zoom?.inView() ?? points) / 10);
    const moves = { ArrowLeft: -1, ArrowRight: 1, PageUp: -page, PageDown: page, Home: -points, End: points };
    const move = shiftKey ? undefined : moves[key as keyof typeof moves];
    if (move) onMove(Math.max(0, Math.min(points - 1, point + move)));
    else if (zoom && key in ZOOMS) zoom.by(ZOOMS[key]);
    else return;
    event.preventDefault();
  };
  const reading = focused ? read(point) : undefined;
  return (
    <div
      className="chart-cursor"
      role="slider"
      tabIndex={0}
      aria-label={label}
      aria-valuemin={1}
      aria-valuemax={points}
      aria-valuenow={point + 1}
      aria-valuetext={reading?.join('; ')}
      onFocus={() => focus(true)}
      onBlur={() => focus(false)}
      onKeyDown={onKey}
    >
      {reading && (
        <p>
          {[...(show?.(point) ?? reading).entries()].map(([place, part]) => (
            <span key={place}>{part}</span>
          ))}
          <span className="muted push">? for keys</span>
        </p>
      )}
    </div>
  );
}
