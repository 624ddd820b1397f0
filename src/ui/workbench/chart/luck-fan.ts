import type {
  AutoscaleInfo,
  IPrimitivePaneView,
  ISeriesPrimitive,
  Logical,
  SeriesAttachedParameter,
} from 'lightweight-charts';
import type { FanPoint } from '../../../luck/luck';
import { chartTime } from '../../shared/chart-options';

/** Places in a point's returns: 5% to 95%, and over it 25% to 75%. */
const BANDS = [
  [0, 4],
  [1, 3],
];

/** Shades where the random traders stood, behind a series. */
export class LuckFan implements ISeriesPrimitive {
  #host: SeriesAttachedParameter | undefined;
  #points: FanPoint[] = [];

  constructor(private readonly colour: string) {}

  readonly #views: IPrimitivePaneView[] = [
    {
      zOrder: () => 'bottom',
      renderer: () => ({
        draw: (target) => target.useMediaCoordinateSpace(({ context }) => this.#draw(context)),
      }),
    },
  ];

  attached(host: SeriesAttachedParameter): void {
    this.#host = host;
  }

  paneViews(): IPrimitivePaneView[] {
    return this.#views;
  }

  autoscaleInfo(from: Logical, to: Logical): AutoscaleInfo | null {
    const scale = this.#host?.chart.timeScale();
    const returns = this.#points.flatMap(({ time, returns }) => {
      const index: number = scale?.timeToIndex(chartTime(time)) ?? Number.NaN;
      return index >= from && index <= to ? returns : [];
    });
    if (returns.length === 0) return null;
    return { priceRange: { minValue: Math.min(...returns), maxValue: Math.max(...returns) } };
  }

  show(points: FanPoint[]): void {
    if (points.length + this.#points.length === 0) return;
    this.#points = points;
    // Unlike a redraw, this fits the scale again. It takes the chart two frames.
    this.#host?.series.applyOptions({});
  }

  #draw(context: CanvasRenderingContext2D): void {
    if (!this.#host) return;
    const { chart, series } = this.#host;
    const placed = this.#points.flatMap(({ time, returns }) => {
      const x = chart.timeScale().timeToCoordinate(chartTime(time));
      return x === null ? [] : { x, ys: returns.map((value) => series.priceToCoordinate(value) ?? 0) };
    });
    context.fillStyle = this.colour;
    for (const [low, high] of BANDS) {
      context.beginPath();
      for (const { x, ys } of placed) context.lineTo(x, ys[high]);
      for (const { x, ys } of placed.toReversed()) context.lineTo(x, ys[low]);
      context.fill();
    }
  }
}
