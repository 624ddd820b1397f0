import { useSyncExternalStore } from 'react';

/** Routes live after the #, so that any static host serves them under any path. */
export type Route = { screen: 'workbench'; runId?: string } | { screen: 'runs' };

export function hrefOf(route: Route): string {
  return route.screen === 'workbench' && route.runId ? `#/workbench/${route.runId}` : `#/${route.screen}`;
}

export function navigate(route: Route): void {
  location.hash = hrefOf(route);
}

function subscribe(onChange: () => void): () => void {
  addEventListener('hashchange', onChange);
  return () => removeEventListener('hashchange', onChange);
}

export function useRoute(): Route {
  const [, screen, runId] = useSyncExternalStore(subscribe, () => location.hash).split('/');
  return screen === 'runs' ? { screen } : { screen: 'workbench', runId: runId || undefined };
}
