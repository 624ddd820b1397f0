import type { ISeriesPrimitive, SeriesAttachedParameter, Time } from 'lightweight-charts';

/** Shades the selected step. It lies under the canvas, so moving it redraws no candle. */
export class StepBand implements ISeriesPrimitive {
  readonly #band = Object.assign(document.createElement('i'), { className: 'step-band', hidden: true });
  #host: SeriesAttachedParameter | undefined;
  #time: Time | undefined;

  attached(host: SeriesAttachedParameter): void {
    this.#host = host;
    host.chart.chartElement().append(this.#band);
  }

  /** The chart calls it whenever it scrolls, zooms or gets new bars. */
  updateAllViews(): void {
    const scale = this.#host?.chart.timeScale();
    const x = this.#time === undefined ? null : scale?.timeToCoordinate(this.#time);
    if (!scale || typeof x !== 'number') {
      this.#band.hidden = true;
      return;
    }
    const half = Math.max(2, scale.options().barSpacing) / 2;
    const [left, right] = [Math.max(0, x - half), Math.min(scale.width(), x + half)];
    this.#band.hidden = right <= left;
    this.#band.style.cssText = `left: ${left}px; width: ${right - left}px; bottom: ${scale.height()}px`;
  }

  show(time: Time | undefined): void {
    this.#time = time;
    this.updateAllViews();
  }
}
