import type { Dataset } from '../market/dataset';
import { listDatasets, saveDataset } from '../storage/datasets';
import { messageOf } from '../text';
import { ImportJob, type Preview, type Progress } from './import-job';
import type { ImportOptions } from './options';

type OnProgress = (progress: Progress) => void;

let prepared: Dataset | undefined;

/** What the import worker does. Storing is a call of its own, so that a cancelled import never reaches it. */
export const importer = {
  preview: (files: File[], options: ImportOptions, onProgress: OnProgress): Promise<Preview> =>
    new ImportJob(files, options, onProgress).preview(),

  async prepare(
    files: File[],
    options: ImportOptions,
    onProgress: OnProgress,
  ): Promise<{ id: string; warnings: string[] }> {
    const { dataset, warnings } = await new ImportJob(files, options, onProgress).dataset();
    prepared = dataset;
    return { id: dataset.id, warnings };
  },

  async store(): Promise<void> {
    const dataset = prepared;
    if (!dataset) throw new Error('No import is ready to store.');
    if ((await listDatasets()).some(({ id }) => id === dataset.id)) return;
    await saveDataset(dataset).catch((error) => {
      throw new Error(
        `The browser could not store the dataset (${messageOf(error)}). If its storage is full, delete some datasets or runs.`,
      );
    });
  },
};

export type Importer = typeof importer;
