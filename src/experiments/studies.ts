// Published studies as ready-made grids. To add one, add a row.
import { BENCHMARKS } from '../benchmarks/catalogue';
import type { DatasetInfo } from '../market/dataset';
import { type BenchmarkId, LIVEMACE_IDS } from '../run/spec';
import { type Axis, countingAxis, type GridInput } from './grid';

export interface Study {
  name: string;
  about: string;
  /** It runs on this benchmark's own data and published terms. */
  benchmark: BenchmarkId;
  /** Ids of the dataset's named windows. */
  windows: string[];
  /** Its runs have several scaffolds, so each takes its own built-in prompts. */
  ownPrompts?: boolean;
  axes(dataset: DatasetInfo): Axis[];
}

const ofStockBench = (study: Pick<Study, 'name' | 'about'> & Partial<Study>): Study => ({
  benchmark: 'stockbench',
  windows: ['paper'],
  axes: () => [],
  ...study,
});

const given = (label: string, news: boolean, fundamentals: boolean): Axis['levels'][number] => ({
  label,
  patch: { agent: { options: { news, fundamentals } } },
});

const ofLiveMace = (name: string, window: string): Study => ({
  name,
  about:
    'All five configurations on one generated market, each with its own built-in prompts. Compare then shows how each worked, under Process.',
  benchmark: 'livemace-base',
  windows: [window],
  ownPrompts: true,
  axes: () => [
    {
      name: 'Configuration',
      levels: LIVEMACE_IDS.map((benchmark) => ({ label: BENCHMARKS[benchmark].name, patch: { benchmark } })),
    },
  ],
});

export const STUDIES: Record<string, Study> = {
  'stockbench-seeds': ofStockBench({
    name: 'Three seeds',
    about:
      'The paper averages three runs. On its terms nothing in the market is random, so another seed only asks the model afresh.',
    axes: () => [countingAxis('seed', 1, 3)],
  }),
  'stockbench-size': ofStockBench({
    name: 'Portfolio size',
    about:
      'The paper tried 5, 10, 20 and 30 stocks. Its published data has 20, so this takes the first 5, the first 10 and all of them.',
    axes: ({ symbols }) => [
      {
        name: 'Number of stocks',
        levels: [5, 10, 20].map((count) => ({
          label: `${count} stocks`,
          patch: { symbols: symbols.slice(0, count) },
        })),
      },
    ],
  }),
  'stockbench-ablation': ofStockBench({
    name: 'Data ablation',
    about: 'Takes away the news, and then the fundamentals too.',
    axes: () => [
      {
        name: 'Data',
        levels: [
          given('all data', true, true),
          given('no news', false, true),
          given('no news or fundamentals', false, false),
        ],
      },
    ],
  }),
  'stockbench-markets': ofStockBench({
    name: 'Falling against rising market',
    about:
      "January to April 2025 against May to July. The paper's rising market runs to August, but its data ends in July.",
    windows: ['falling', 'rising'],
  }),
  livemace: ofLiveMace('Five configurations, 3 days', 'short'),
  'livemace-month': ofLiveMace("Five configurations, the paper's 30 days", 'month-1'),
};

/** A study as a grid that lacks only its agent. The last axis holds the windows. */
export function studyGrid(id: string, datasets: DatasetInfo[]): GridInput {
  if (!Object.hasOwn(STUDIES, id))
    throw new Error(`There is no study "${id}". There are ${Object.keys(STUDIES).join(', ')}.`);
  const { name, benchmark, windows, axes } = STUDIES[id];
  const [wanted] = BENCHMARKS[benchmark].datasets;
  const dataset = datasets.find((one) => one.id === wanted);
  if (!dataset) throw new Error(`The dataset "${wanted}" is not in this browser.`);
  const levels = dataset.windows
    .filter((window) => windows.includes(window.id))
    .map(({ name: label, start, end }) => ({ label, patch: { start, end } }));
  return { name, base: { benchmark }, axes: [...axes(dataset), { name: 'Window', levels }] };
}
