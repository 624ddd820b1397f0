import { useSyncExternalStore } from 'react';

/** Routes live after the #, so that any static host serves them under any path. */
export type Route =
  { screen: 'workbench'; runId?: string } | { screen: 'runs' } | { screen: 'data'; datasetId?: string };

export function hrefOf(route: Route): string {
  const id = route.screen === 'workbench' ? route.runId : route.screen === 'data' && route.datasetId;
  return id ? `#/${route.screen}/${id}` : `#/${route.screen}`;
}

export function navigate(route: Route): void {
  location.hash = hrefOf(route);
}

function subscribe(onChange: () => void): () => void {
  addEventListener('hashchange', onChange);
  return () => removeEventListener('hashchange', onChange);
}

export function useRoute(): Route {
  const [, screen, id] = useSyncExternalStore(subscribe, () => location.hash).split('/');
  if (screen === 'data') return { screen, datasetId: id || undefined };
  return screen === 'runs' ? { screen } : { screen: 'workbench', runId: id || undefined };
}
