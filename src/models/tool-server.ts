import { parseOrThrow, z } from '../schema';
import { nameSchema, readAddress, secretSchema } from './connection';

/** An MCP server's address, and the token that was entered for it. */
export interface ToolServer {
  id: string;
  url: string;
  token?: string;
}

export interface ToolServerInput extends ToolServer {
  /** Keep the token in this browser's storage, not only in memory. */
  remember?: boolean;
}

const inputSchema = z.strictObject({
  id: nameSchema,
  url: z.string().trim(),
  token: secretSchema.optional(),
  remember: z.boolean().optional(),
});

/** A token that is left out is kept from `earlier`, but only for the same address. */
export function makeToolServer(input: ToolServerInput, earlier?: ToolServer): ToolServer {
  const { id, ...given } = parseOrThrow(inputSchema, input, 'Bad tool server');
  const url = readAddress(given.url, { field: 'url', example: 'http://localhost:8000/mcp', secret: 'token' });
  return { id, url, token: given.token ?? (earlier?.url === url ? earlier.token : '') };
}
