import type { Table } from 'dexie';
import type { Experiment } from '../experiments/experiment';
import { db } from './database';

export const experiments: Table<Experiment, string> = db.table('experiments');

export async function getExperiment(id: string): Promise<Experiment> {
  const experiment = typeof id === 'string' ? await experiments.get(id) : undefined;
  if (!experiment) throw new Error(`There is no experiment "${id}" in this browser.`);
  return experiment;
}

/** In one transaction, since several workers write to the same row. */
export function editExperiment(id: string, edit: (experiment: Experiment) => void): Promise<void> {
  return db.transaction('rw', experiments, async () => {
    const experiment = await getExperiment(id);
    edit(experiment);
    await experiments.put(experiment);
  });
}
