import { type Connection, type ConnectionInput, makeConnection } from '../models/connection';
import { queryClient } from './query-client';
import { engine } from './worker';

export interface KnownConnection extends Connection {
  remembered: boolean;
}

/** The only place where a key lives, unless the user asks to remember it. */
const inMemory = new Map<string, Connection>();

export async function listConnections(): Promise<KnownConnection[]> {
  return (await engine.connections()).map((stored) => {
    const held = inMemory.get(stored.id);
    // Another tab may have pointed the name at a new address, which this key was not entered for.
    const apiKey = stored.apiKey || (held?.baseUrl === stored.baseUrl ? held.apiKey : '');
    return { ...stored, apiKey, remembered: stored.apiKey !== '' };
  });
}

export async function findConnection(id: string | undefined): Promise<KnownConnection | undefined> {
  return id === undefined ? undefined : (await listConnections()).find((connection) => connection.id === id);
}

async function announce(id: string): Promise<void> {
  await queryClient.invalidateQueries({ queryKey: ['connections'] });
  void queryClient.resetQueries({ queryKey: ['connection', id] });
}

export async function connect(input: ConnectionInput): Promise<Connection> {
  const earlier = await findConnection(input?.id);
  const connection = makeConnection(input, earlier);
  const remember = input.remember ?? (earlier?.remembered && earlier.apiKey === connection.apiKey);
  await engine.saveConnection({ ...connection, apiKey: remember ? connection.apiKey : '' });
  inMemory.set(connection.id, connection);
  await announce(connection.id);
  return connection;
}

export async function disconnect(id: string): Promise<void> {
  inMemory.delete(id);
  await engine.removeConnection(id);
  await announce(id);
}
