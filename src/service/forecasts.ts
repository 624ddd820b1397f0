import { isOwn } from '../agents/own/code';
import type { Connection } from '../models/connection';
import { type Forecast, forecast, forecastScaffold } from '../run/forecast';
import { forecastOwn } from '../run/forecast-own';
import type { LlmSetup } from '../run/spec';
import { dryRunOf } from './dry-runs';
import { type Prepared, prepare } from './prepare';

export function forecastOf(prepared: Prepared, agent: LlmSetup): Promise<Forecast> {
  const { setup, dataset } = prepared;
  if (isOwn(agent)) return forecastOwn(setup, agent, dataset);
  return setup.benchmark === 'sandbox'
    ? forecast(setup, agent, dataset)
    : forecastScaffold(setup, agent, dryRunOf(prepared, agent));
}

/** Undefined for an agent that calls no model. */
export async function forecastSpec(spec: unknown, connection?: Connection): Promise<Forecast | undefined> {
  const prepared = await prepare(spec, connection);
  const { agent } = prepared.setup;
  return agent.kind === 'llm' ? forecastOf(prepared, agent) : undefined;
}
