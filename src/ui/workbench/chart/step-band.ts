import type { IPrimitivePaneView, ISeriesPrimitive, SeriesAttachedParameter, Time } from 'lightweight-charts';

/** Shades the selected step behind a series. */
export class StepBand implements ISeriesPrimitive {
  #host: SeriesAttachedParameter | undefined;
  #time: Time | undefined;
  #colour = '';

  readonly #views: IPrimitivePaneView[] = [
    {
      zOrder: () => 'bottom',
      renderer: () => ({
        draw: (target) => {
          const scale = this.#host?.chart.timeScale();
          const x = this.#time === undefined ? null : scale?.timeToCoordinate(this.#time);
          if (!scale || x === null || x === undefined) return;
          const width = Math.max(2, scale.options().barSpacing);
          // biome-ignore lint/correctness/useHookAtTopLevel: a method of the canvas, not a React hook
          target.useMediaCoordinateSpace(({ context, mediaSize }) => {
            context.fillStyle = this.#colour;
            context.fillRect(x - width / 2, 0, width, mediaSize.height);
          });
        },
      }),
    },
  ];

  attached(host: SeriesAttachedParameter): void {
    this.#host = host;
  }

  paneViews(): IPrimitivePaneView[] {
    return this.#views;
  }

  show(time: Time | undefined, colour: string): void {
    this.#time = time;
    this.#colour = colour;
    this.#host?.requestUpdate();
  }
}
