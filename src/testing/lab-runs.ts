import { afterEach, beforeEach } from 'vitest';
import { startStandIn } from '../../e2e/stand-in/server';
import { makeConnection } from '../models/connection';
import { engine } from '../service/engine';
import { db } from '../storage/database';

/** An empty database with `dataset` in it, and a model on loopback, for each test of a file. */
export function withModel(dataset) {
  const lab = {
    standIn: undefined,
    connection: undefined,
    /** The calls since this was last asked. */
    calls: () => lab.standIn.calls.splice(0),
    drive: (id, pace = {}) => engine.drive(id, { connection: lab.connection, ...pace }, () => {}),
    async run(agent = {}, spec = {}, pace = {}) {
      const llm = { kind: 'llm', connection: 'local', model: 'small', ...agent };
      const { id } = await engine.create(
        { dataset: dataset.id, costs: 'none', agent: llm, ...spec },
        lab.connection,
      );
      return lab.drive(id, pace);
    },
  };
  beforeEach(async () => {
    await Promise.all(db.tables.map((table) => table.clear()));
    await db.datasets.put(dataset);
    lab.standIn = await startStandIn();
    lab.connection = makeConnection({ id: 'local', provider: 'openai-compatible', baseUrl: lab.standIn.url });
  });
  afterEach(() => lab.standIn.close());
  return lab;
}

/** The text of a call's system prompt. */
export const systemOf = ({ body }) => JSON.stringify(body.messages[0].content);
