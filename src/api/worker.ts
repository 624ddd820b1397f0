import type { Engine } from '../service/engine';
import { remote } from './remote';

/** The engine, in its worker. */
export const engine = remote<Engine>(
  () => new Worker(new URL('../../workers/engine.worker.ts', import.meta.url), { type: 'module' }),
);
