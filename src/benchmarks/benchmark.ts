import type { Variable } from '../agents/llm/variables';
import type { Convention } from '../evaluation/convention';
import type { Rules } from '../exchange/terms';
import type { DatasetInfo } from '../market/dataset';
import type { VenueId } from '../market/hours';
import type { Call, Reply } from '../models/reply';
import type { ModelSettings } from '../models/settings';
import { LIVEMACE_IDS, type Prompt } from '../run/spec';
import type { Rulebook } from './livemace/rules/rulebook';
import type { Option, OptionValue } from './options';
import type { Source } from './sources';

export const SCAFFOLD_IDS = ['sandbox', 'stockbench', 'ai-trader', 'investorbench', ...LIVEMACE_IDS] as const;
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
  idleReply(role: string, symbols: string[], call: Call): string | Pick<Reply, 'toolCalls'>;
  /** The time from one decision to the next, where that is not a bar. */
  decideEveryMs?: number;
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
  /** Where they depend on what is traded. */
  byVenue?(venue: VenueId): Pick<Published, 'rules' | 'costs'>;
  /** Where the paper's buy-and-hold has other terms than its agents. The commission goes with `costs` only. */
  passive?: { rules: Partial<Rules>; commissionBps: number };
}

/** Configuration and a scaffold. The exchange and the step loop are the same for all. */
export interface Benchmark {
  name: string;
  /** One sentence for the screen. */
  about: string;
  /** Of its data. */
  source?: Source;
  /** For one that has no data of its own. */
  paper?: string;
  /** Its own, the default first. Any other will do too. */
  datasets: string[];
  singleAsset?: boolean;
  cash: number;
  scaffold: Scaffold;
  /** What it needs of a venue even on realistic terms. */
  rules?: Partial<Rules>;
  published?: Published;
  /** The rules that its agent is held to, unless a run brings its own. */
  rulebook?: Rulebook;
}

/** In bars, unless a run says otherwise. */
export function usualStride({ decideEveryMs = 0 }: Scaffold, { barMs }: DatasetInfo['calendar']): number {
  return Math.max(1, Math.round(decideEveryMs / barMs));
}
