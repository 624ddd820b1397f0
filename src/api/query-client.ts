import { QueryClient } from '@tanstack/react-query';

/** Reads are local and change only when we say so, so they neither expire nor wait for the network. */
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { staleTime: Infinity, retry: false, networkMode: 'always', structuralSharing: false },
    mutations: { networkMode: 'always' },
  },
});
