import { listTools } from '../models/remote-tools';
import type { ToolDefinition } from '../models/reply';
import type { ToolServer } from '../models/tool-server';
import { db } from '../storage/database';

/** Asks the server afresh. What goes wrong is thrown as a `Pause` that names the cause. */
export function toolsOf(server: ToolServer): Promise<ToolDefinition[]> {
  return listTools(server);
}

/** The engine's part in keeping tool servers. */
export const toolServerDesk = {
  toolsOf,
  toolServers: (): Promise<ToolServer[]> => db.toolServers.toArray(),
  saveToolServer: (server: ToolServer): Promise<string> => db.toolServers.put(server),
  removeToolServer: (id: string): Promise<void> => db.toolServers.delete(id),
};
