import type { RecipeInput } from '../generator/recipe';
import { queryClient } from './query-client';
import { noteRoom } from './storage';
import { engine } from './worker';

/** Reads a dataset and the list again, for whoever is showing them. */
export async function refreshDatasets(id: string): Promise<void> {
  await queryClient.invalidateQueries({ queryKey: ['datasets'] });
  void queryClient.resetQueries({ queryKey: ['dataset', id] });
}

export async function deleteDataset(id: string): Promise<void> {
  await engine.removeDataset(id);
  noteRoom();
  // A forward test goes with its record.
  void queryClient.invalidateQueries({ queryKey: ['forward'] });
  await refreshDatasets(id);
}

export async function generateDataset(recipe: RecipeInput = {}): Promise<{ id: string }> {
  const made = await engine.generateDataset(recipe);
  await queryClient.invalidateQueries({ queryKey: ['datasets'] });
  return made;
}
