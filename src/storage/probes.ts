import type { Answered } from '../blind/probe/score';
import type { Spend } from '../models/budget';
import { db } from './database';

export const PROBE_VERSION = 1;

/** The latest probe of one model on one market. */
export interface Probe {
  version: typeof PROBE_VERSION;
  /** A hash of the model's settings and the questions. */
  id: string;
  createdAt: number;
  model: string;
  /** How many it has in all. */
  questions: number;
  answers: Answered[];
  /** Of its last sitting. Replies that were saved before are free. */
  spend: Spend;
  /** Why it stopped early. */
  message?: string;
}

const probes = () => db.table<Probe, string>('probes');

export async function findProbe(id: string): Promise<Probe | undefined> {
  const probe = await probes().get(id);
  return probe?.version === PROBE_VERSION ? probe : undefined;
}

export async function saveProbe(probe: Probe): Promise<void> {
  await probes().put(probe);
}
