import { forecastFork, forkRun } from './fork';
import { heldOutDesk } from './held-out';
import { libraryDesk } from './library';
import { pinDesk } from './pins';

/** The prompt lab's part of the engine. */
export const promptDesk = { ...libraryDesk, ...heldOutDesk, ...pinDesk, fork: forkRun, forecastFork };
