import { useQuery } from '@tanstack/react-query';
import { type KnownToolServer, listToolServers, TOOL_SERVERS_KEY } from '../../api/tool-servers';

export function useToolServers(): KnownToolServer[] {
  return useQuery({ queryKey: TOOL_SERVERS_KEY, queryFn: listToolServers, staleTime: 0 }).data ?? [];
}
