import type { ISeriesPrimitive, SeriesAttachedParameter, Time } from 'lightweight-charts';

export interface Caption {
  text: string;
  colour: 'accent' | 'warn' | 'violet';
}

/** Shades the selected step and says what happened there. It is no part of the canvas, so moving it redraws no candle. */
export class StepBand implements ISeriesPrimitive {
  readonly #band = Object.assign(document.createElement('i'), {
    className: 'step-band in-png',
    hidden: true,
  });
  readonly #caption = Object.assign(document.createElement('p'), {
    className: 'step-caption in-png',
    hidden: true,
  });
  #host: SeriesAttachedParameter | undefined;
  #time: Time | undefined;

  attached(host: SeriesAttachedParameter): void {
    this.#host = host;
    const frame = host.chart.chartElement();
    frame.prepend(this.#band);
    frame.append(this.#caption);
  }

  /** The chart calls it whenever it scrolls, zooms or gets new bars. */
  updateAllViews(): void {
    const chart = this.#host?.chart;
    const x = this.#time === undefined ? null : chart?.timeScale().timeToCoordinate(this.#time);
    if (chart && typeof x === 'number') this.#place(chart, x);
    else this.#band.hidden = true;
    this.#caption.hidden = this.#band.hidden || !this.#caption.hasChildNodes();
  }

  show(time: Time | undefined, captions: Caption[]): void {
    this.#time = time;
    this.#caption.replaceChildren(
      ...captions.map(({ text, colour }) => {
        const part = Object.assign(document.createElement('span'), { textContent: text });
        part.style.color = `var(--${colour})`;
        return part;
      }),
    );
    this.updateAllViews();
  }

  #place(chart: SeriesAttachedParameter['chart'], x: number): void {
    const scale = chart.timeScale();
    const { width, height } = chart.paneSize(0);
    const half = Math.max(2, scale.options().barSpacing) / 2;
    const [left, right] = [Math.max(0, x - half), Math.min(width, x + half)];
    this.#band.hidden = right <= left;
    this.#band.style.cssText = `left: ${left}px; width: ${right - left}px; bottom: ${scale.height()}px`;
    // Over the volume, where it hides no candle, and inside the plot.
    this.#caption.style.translate = `clamp(2px, ${x}px - 50%, ${width - 2}px - 100%) calc(${height - 3}px - 100%)`;
  }
}
