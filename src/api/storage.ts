// What the page knows of the database's health.
import { type Remote, transferHandlers } from 'comlink';
import { create } from 'zustand';
import type { DeskName } from '../service/storage';
import {
  dropRefusedLocks,
  FULL,
  isFull,
  NEWER,
  storedVersion,
  TROUBLES,
  type Trouble,
} from '../storage/trouble';
import { saveStoresAgain } from './local-storage';
import { noteWork, useWork } from './persistence';
import { queryClient } from './query-client';
import { engine, onEngineLost } from './worker';

interface Health {
  full?: boolean;
  newer?: boolean;
  /** The browser's reason for refusing storage. */
  whyInMemory?: string;
  /** The engine's worker was killed while the database was in its memory. */
  wiped?: boolean;
}

export const useStorage = create<Health>(() => ({}));

let known: Promise<unknown> = Promise.resolve();

export const isInMemory = (): boolean => useStorage.getState().whyInMemory !== undefined;

/** A worker's methods, or the engine's copy of them while the database is in the engine's memory. */
export function orInEngine<T>(name: DeskName, own: Remote<T>): Remote<T> {
  return new Proxy(own, {
    get: (_, method: string) =>
      isInMemory()
        ? (...args: unknown[]) => engine.callDesk(name, method, ...args)
        : Reflect.get(own, method),
  });
}

/** Once it is known where the database is. */
export const storageKnown = (): Promise<unknown> => known;

/** Whichever worker it comes from, an error of the database reaches the page in plain words. */
function explainErrors(): void {
  const handler = transferHandlers.get('throw');
  if (!handler) return;
  const deserialize = (serialized: unknown): unknown => {
    try {
      return handler.deserialize(serialized);
    } catch (error) {
      if (String(error).includes(NEWER)) throw new Error(NEWER);
      throw isFull(error) && (error as Error).name !== 'Error' ? new Error(FULL) : error;
    }
  };
  transferHandlers.set('throw', { ...handler, deserialize });
}

/** After a deletion. A held write that still does not fit says so again. */
export const noteRoom = (): void => useStorage.setState({ full: false });

function noteLoss(): void {
  if (useWork.getState().stored) useWork.setState({ stored: false, lost: true });
}

function hear(trouble: Trouble): void {
  if (trouble === 'cleared') {
    noteLoss();
    saveStoresAgain();
    void queryClient.resetQueries();
  } else useStorage.setState(trouble === 'newer' ? { newer: true } : { full: trouble === 'full' });
}

function noteWipe(): void {
  if (!isInMemory()) return;
  useStorage.setState({ wiped: true });
  void queryClient.resetQueries();
}

/** Call it before any worker starts, which would make a new database in place of a lost one. */
export function watchStorage(): void {
  explainErrors();
  onEngineLost(noteWipe);
  new BroadcastChannel(TROUBLES).onmessage = ({ data }) => hear(data);
  const looked = useWork.getState().stored && storedVersion().then((version) => version || noteLoss());
  const asked = engine.storageState().then(({ hasWork, whyInMemory }) => {
    useStorage.setState({ whyInMemory });
    if (whyInMemory !== undefined) return dropRefusedLocks();
    if (hasWork) noteWork();
  });
  // A worker that fails is reported by whichever screen is open.
  known = Promise.allSettled([looked, asked]);
}
