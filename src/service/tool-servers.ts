import { listTools } from '../models/remote-tools';
import type { ToolDefinition } from '../models/reply';
import type { ToolServer } from '../models/tool-server';
import type { LlmSetup } from '../run/spec';
import { db } from '../storage/database';

/** Asks the server afresh. What goes wrong is thrown as a `Pause` that names the cause. */
export function toolsOf(server: ToolServer): Promise<ToolDefinition[]> {
  return listTools(server);
}

/** What the named servers offer now. A run keeps this, so that it resumes with the tools that it began with. */
export async function toolsNamed(names: string[], known: ToolServer[]): Promise<LlmSetup['remoteTools']> {
  const offered = [...new Set(names)].map(async (name) => {
    const server = known.find(({ id }) => id === name);
    if (!server) throw new Error(`There is no tool server named "${name}". Add it under Models.`);
    return (await toolsOf(server)).map((tool) => ({ ...tool, server: name }));
  });
  return (await Promise.all(offered)).flat();
}

/** The engine's part in keeping tool servers. */
export const toolServerDesk = {
  toolsOf,
  toolServers: (): Promise<ToolServer[]> => db.toolServers.toArray(),
  saveToolServer: (server: ToolServer): Promise<string> => db.toolServers.put(server),
  removeToolServer: (id: string): Promise<void> => db.toolServers.delete(id),
};
