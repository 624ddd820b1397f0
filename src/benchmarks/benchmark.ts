import type { Variable } from '../agents/llm/variables';
import type { Convention } from '../evaluation/convention';
import type { Rules } from '../exchange/terms';
import type { DatasetInfo } from '../market/dataset';
import type { ModelSettings } from '../models/settings';
import type { Prompt } from '../run/spec';
import type { Option, OptionValue } from './options';
import type { Source } from './sources';

export const SCAFFOLD_IDS = ['sandbox', 'stockbench', 'ai-trader', 'investorbench'] as const;
export type ScaffoldId = (typeof SCAFFOLD_IDS)[number];

/** How a model is put to work, as far as a user can see and change it. */
export interface Scaffold {
  id: ScaffoldId;
  /** The first is the main one. */
  roles: Record<string, { title: string; prompt: Prompt }>;
  variables: Record<string, Variable>;
  options: Record<string, Option>;
  settings: Pick<ModelSettings, 'temperature' | 'maxOutputTokens'>;
  usesTools?: boolean;
  /** A usable reply that trades nothing, for previews and estimates. */
  idleReply(role: string, symbols: string[]): string;
  /** Guesses for an estimate: the calls that a request leads to, and the tokens that they add to it. */
  guess?: { calls?: number; input?: number; outputPerSymbol?: number };
  /** How many bars it learns from before it trades. */
  warmUp?(options: Record<string, OptionValue>, dataset: DatasetInfo): number;
}

/** The terms and figures of a benchmark's paper. */
export interface Published {
  rules: Partial<Rules>;
  /** A preset's id. */
  costs: string;
  convention: Convention;
  /** Where the paper's buy-and-hold has other terms than its agents. The commission goes with `costs` only. */
  passive?: { rules: Partial<Rules>; commissionBps: number };
}

/** Configuration and a scaffold. The exchange and the step loop are the same for all. */
export interface Benchmark {
  name: string;
  /** One sentence for the screen. */
  about: string;
  source?: Source;
  /** Its own, the default first. Any other will do too. */
  datasets: string[];
  singleAsset?: boolean;
  cash: number;
  scaffold: Scaffold;
  /** What it needs of a venue even on realistic terms. */
  rules?: Partial<Rules>;
  published?: Published;
}
