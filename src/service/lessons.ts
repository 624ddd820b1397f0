import { startingMoney } from '../evaluation/scoring';
import { resolveCosts } from '../exchange/costs';
import { venueOf } from '../exchange/terms';
import type { BenchReport } from '../lab/bench';
import { barOf, benchSeries } from '../lab/bench-moment';
import type { BenchSetup } from '../lab/bench-setup';
import { CostLab, type LabReport } from '../lab/cost-lab';
import { type LabSettings, subjectOf } from '../lab/reprice';
import { traderFigures } from '../lessons/cost-figures';
import { type CrowdFigures, crowdFigures, type Entrant } from '../lessons/crowd';
import type { Slide } from '../lessons/lesson';
import { orderFigures } from '../lessons/order-figures';
import { type RankedTrade, rankTrades, tradeFigures } from '../lessons/ranked-trades';
import { benchSetupOf, freeSpecs, MOST_IN_CROWD, type Scene, type SceneOf, specOf } from '../lessons/scene';
import { type Wording, wordingOf } from '../lessons/wording';
import { Simulation } from '../run/simulation';
import { type Setup, stepTimes } from '../run/spec';
import { loadDataset } from '../storage/datasets';
import { quantityText } from '../text';
import { benchDesk } from './bench';
import { playUnsaved } from './played';
import { prepare } from './prepare';
import { datasetOf } from './replay';

/** A crowd plays each period hundreds of times. */
const MOST_CROWD_BARS = 4000;
const MOST_KEPT = 24;

/** Keeps the latest few answers, so that a slider asks only for what it changed. */
function remembered<T>(work: (spec: object) => Promise<T>): (spec: object) => Promise<T> {
  const kept = new Map<string, Promise<T>>();
  return (spec) => {
    const key = JSON.stringify(spec);
    const answer = kept.get(key) ?? work(spec);
    kept.delete(key);
    kept.set(key, answer);
    answer.catch(() => kept.delete(key));
    if (kept.size > MOST_KEPT) kept.delete([...kept.keys()][0]);
    return answer;
  };
}

const played = remembered(playUnsaved);

const labOf = remembered(async (spec) => {
  const { run, log } = await played(spec);
  return new CostLab(subjectOf(run, log, await datasetOf(run)));
});

/** Gives the net return of the random trader with a seed. */
const randomTraders = remembered(async (spec) => {
  const { setup, dataset } = await prepare(spec);
  if (stepTimes(dataset.times, setup).length * setup.symbols.length > MOST_CROWD_BARS)
    throw new Error(`A crowd's period may have ${quantityText(MOST_CROWD_BARS)} bars, over all its symbols.`);
  const returns: number[] = [];
  const play = (seed: number): number => {
    const simulation = new Simulation({ ...setup, seed }, dataset, undefined, { bare: true });
    while (simulation.stepsDone < simulation.totalSteps) void simulation.step();
    return returnsOf(setup, simulation.takeLog().equity.slice(-1))[0];
  };
  return (seed: number): number => (returns[seed] ??= play(seed));
});

function returnsOf(setup: Setup, equity: number[]): number[] {
  const start = startingMoney({ setup });
  return equity.map((money) => (money - start) / start);
}

function marketFigures(setup: Setup): object {
  const { symbols, start, end, cash } = setup;
  return {
    symbols,
    start: Date.parse(start),
    end: Date.parse(end),
    cash,
    currency_sign: venueOf(setup).sign,
  };
}

export interface Line {
  name: string;
  times: number[];
  returns: number[];
}

export type WaitingBar = Record<'time' | 'low' | 'high', number>;

/** What a scene's panels draw. */
export type Outcome =
  | { kind: 'costs'; settings: LabSettings; report: LabReport; lines: Line[] }
  | { kind: 'order'; setup: BenchSetup; report: BenchReport; bars: WaitingBar[] }
  | { kind: 'crowd'; crowd: Entrant[]; summary: CrowdFigures; line: Line }
  | { kind: 'trades'; trades: RankedTrade[]; best: number; worst: number; start: number };
export type OutcomeOf<Kind extends Outcome['kind']> = Extract<Outcome, { kind: Kind }>;

interface Played {
  outcome: Outcome;
  /** What the slide's text may name. */
  figures: object;
}

async function playCosts(scene: SceneOf<'costs'>): Promise<Played> {
  const settings = { costs: resolveCosts(scene.costs), delay: scene.delay, scale: scene.scale };
  const labs = await Promise.all(freeSpecs(scene).map(labOf));
  const traders = labs.map((lab) => ({
    name: lab.subject.run.name,
    orders: lab.subject.frozen.filter(({ type }) => type === 'order').length,
    report: lab.report(settings),
  }));
  const lines = traders.map(({ name, report: { times, curves, start } }) => ({
    name,
    times,
    returns: curves[curves.length - 1].equity.map((money) => (money - start) / start),
  }));
  return {
    outcome: { kind: 'costs', settings, report: traders[0].report, lines },
    figures: {
      ...marketFigures(labs[0].subject.run.setup),
      cash: scene.cash * scene.scale,
      costs: settings.costs,
      delay: scene.delay,
      traders: traderFigures(traders),
    },
  };
}

async function playCrowd(scene: SceneOf<'crowd'>): Promise<Played> {
  const periods = [scene, { ...scene, period: scene.rematch }];
  const [first, second] = await Promise.all(
    periods.map((one) => randomTraders(specOf(one, { name: 'Random', agent: { kind: 'random' } }))),
  );
  const crowd = Array.from({ length: scene.size }, (_, place) => {
    const seed = (scene.draw - 1) * MOST_IN_CROWD + place + 1;
    return { first: first(seed), second: second(seed) };
  });
  const runs = await Promise.all(periods.map((one) => played(specOf(one, scene.trader))));
  const [before, after] = runs.map(({ run, log }) => returnsOf(run.setup, log.equity));
  const summary = crowdFigures(crowd, { first: before[before.length - 1], second: after[after.length - 1] });
  const line = { name: scene.trader.name, times: runs[0].log.time, returns: before };
  return {
    outcome: { kind: 'crowd', crowd, summary, line },
    figures: {
      ...marketFigures(runs[0].run.setup),
      rematch: { start: Date.parse(scene.rematch.start), end: Date.parse(scene.rematch.end) },
      ...summary,
    },
  };
}

async function playTrades(scene: SceneOf<'trades'>): Promise<Played> {
  const { best, worst } = scene;
  const { run, log } = await played(specOf(scene, scene.trader));
  const trades = rankTrades(log, startingMoney(run));
  if (trades.length === 0) throw new Error(`${run.name} makes no trade in this period.`);
  return {
    outcome: { kind: 'trades', trades, best, worst, start: log.time[0] },
    figures: { ...marketFigures(run.setup), best, worst, ...tradeFigures(trades, best, worst) },
  };
}

async function playOrder(scene: SceneOf<'order'>): Promise<Played> {
  const setup = benchSetupOf(scene);
  const report = await benchDesk.bench(setup);
  const dataset = await loadDataset(setup.dataset);
  const { time, low, high } = benchSeries(dataset, setup);
  const first = barOf(dataset, setup);
  const bars = Array.from(time.subarray(first, first + report.limit.wait + 1), (at, place) => ({
    time: at,
    low: low[first + place],
    high: high[first + place],
  }));
  return { outcome: { kind: 'order', setup, report, bars }, figures: orderFigures(report) };
}

function play(scene: Scene): Promise<Played> {
  switch (scene.kind) {
    case 'costs':
      return playCosts(scene);
    case 'order':
      return playOrder(scene);
    case 'crowd':
      return playCrowd(scene);
    case 'trades':
      return playTrades(scene);
  }
}

export interface ShownSlide extends Played {
  wording: Wording;
}

/** What the lessons ask of the lab's workers. Nothing here calls a model or saves a run. */
export const lessonDesk = {
  async slide(slide: Slide, scene: Scene): Promise<ShownSlide> {
    const { outcome, figures } = await play(scene);
    return { outcome, figures, wording: wordingOf(slide, figures) };
  },
};
