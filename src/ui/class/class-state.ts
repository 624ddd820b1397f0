// The class's files, kept in memory so that the table is still there after a look at one run.
import { proxy } from 'comlink';
import { create } from 'zustand';
import { remote } from '../../api/remote';
import { importRun } from '../../api/runs';
import { engine } from '../../api/worker';
import type { ClassDesk } from '../../service/class-check';
import type { Submission } from '../../share/standings';
import { navigate } from '../shared/route';

/** A worker of its own, so that a long replay holds up no run. */
const desk = remote<ClassDesk>(
  () => new Worker(new URL('../../../workers/class.worker.ts', import.meta.url), { type: 'module' }),
);

interface ClassState {
  submissions: Submission[];
  /** The place of the file that the teacher made the reference. */
  chosen?: number;
  /** The names of the files that are yet to be checked. */
  waiting: string[];
}

export const useClass = create<ClassState>(() => ({ submissions: [], waiting: [] }));

let queue: Promise<unknown> = Promise.resolve();

function add(submission: Submission): void {
  useClass.setState(({ submissions }) => ({ submissions: [...submissions, submission] }));
}

export function checkFiles(files: File[]): void {
  useClass.setState(({ waiting }) => ({ waiting: [...waiting, ...files.map(({ name }) => name)] }));
  for (const file of files) {
    queue = queue
      .then(() => desk.check(file, proxy(add)))
      .catch((error: Error) =>
        add({ name: file.name, check: { outcome: 'unreadable', detail: error.message } }),
      )
      .then(() => useClass.setState(({ waiting }) => ({ waiting: waiting.slice(1) })));
  }
}

export function clearClass(): void {
  useClass.setState({ submissions: [], chosen: undefined });
}

const opened = new WeakMap<Blob, string>();

/** Imports the file, unless an earlier press has. */
export async function openFile(file: Blob): Promise<void> {
  const { id } = await engine.getRun(opened.get(file) ?? '').catch(() => importRun(file));
  opened.set(file, id);
  navigate({ screen: 'workbench', runId: id });
}
