const WINDOW = 3;

interface Step {
  price: number;
  /** 1 long, -1 short, 0 flat. */
  position: number;
  evidence: number[];
}

/** The last few decisions, kept until it is known what they earned. */
export class Feedback {
  #steps: Step[] = [];

  /** `stale` pairs each position with the move before it, as the released code does. */
  constructor(private readonly stale: boolean) {}

  split(ratio: number): void {
    for (const step of this.#steps) step.price /= ratio;
  }

  /** From the fourth step on: whether the last three moves paid, and the evidence of the first position among them. */
  record(step: Step): { sign: number; evidence: number[] } | undefined {
    const steps = [...this.#steps.slice(-WINDOW), step];
    this.#steps = steps;
    if (steps.length <= WINDOW) return undefined;
    const shift = this.stale ? 1 : 0;
    let profit = 0;
    for (let k = 0; k < WINDOW; k++)
      profit += steps[k + shift].position * (steps[k + 1].price - steps[k].price);
    return {
      sign: Math.abs(profit) < 1e-12 * step.price ? 0 : Math.sign(profit),
      evidence: steps[shift].evidence,
    };
  }
}
