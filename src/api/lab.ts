import type { LabDesk } from '../service/lab';
import { remote } from './remote';

const start = (): Worker =>
  new Worker(new URL('../../workers/lab.worker.ts', import.meta.url), { type: 'module' });

/** For what must keep up with a slider. */
export const lab = remote<LabDesk>(start);
/** For curves, which take many repricings and must not hold that up. */
export const slowLab = remote<LabDesk>(start);
