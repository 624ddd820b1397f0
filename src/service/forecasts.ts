import type { Connection } from '../models/connection';
import { type Forecast, forecast, forecastScaffold } from '../run/forecast';
import { dryRunOf } from './dry-runs';
import { prepare } from './prepare';

/** Undefined for an agent that calls no model. */
export async function forecastSpec(spec: unknown, connection?: Connection): Promise<Forecast | undefined> {
  const prepared = await prepare(spec, connection);
  const { setup, dataset } = prepared;
  const { agent } = setup;
  if (agent.kind !== 'llm') return undefined;
  return setup.benchmark === 'sandbox'
    ? forecast(setup, agent, dataset)
    : forecastScaffold(setup, agent, dryRunOf(prepared, agent));
}
