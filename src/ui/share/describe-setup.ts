import { agentName } from '../../agents/names';
import { isOwn, mostCalls } from '../../agents/own/code';
import { BENCHMARKS } from '../../benchmarks/catalogue';
import { startingMoney } from '../../evaluation/scoring';
import { COST_PRESETS } from '../../exchange/cost-presets';
import { presetOf } from '../../exchange/costs';
import {
  describeCosts,
  describeDisturbances,
  describeGuardrails,
  describeRules,
} from '../../exchange/describe-terms';
import { termsOf } from '../../exchange/terms';
import type { AgentSetup, Setup } from '../../run/spec';
import { counted, quantityText } from '../../text';
import { moneyText } from '../shared/format';
import type { Fact } from './offer';

export function costsName({ costs }: Setup): string {
  return COST_PRESETS[presetOf(costs) ?? '']?.name ?? 'Custom costs';
}

function agentSettings(agent: AgentSetup, sandbox: boolean): string[] {
  if (agent.kind === 'sma-cross') return [`${agent.fast} against ${agent.slow} bars`];
  if (agent.kind === 'own') return [`decides every ${counted(agent.decideEvery, 'bar')}`];
  if (agent.kind !== 'llm') return [];
  return [
    `temperature ${agent.temperature ?? 'default'}`,
    `reasoning ${agent.reasoningEffort}`,
    `up to ${quantityText(agent.maxOutputTokens)} output tokens`,
    `up to ${isOwn(agent) ? counted(mostCalls(agent), 'call') : counted(agent.maxAttempts, 'attempt')} every ${counted(agent.decideEvery, 'bar')}`,
    ...(sandbox ? [`${counted(agent.historyBars, 'bar')} shown`, `history ${agent.history}`] : []),
    ...Object.entries(agent.options).flatMap(([name, value]) =>
      value === null || value === '' ? [] : `${name} ${value}`,
    ),
  ];
}

export function describeSetup(setup: Setup, datasetName: string): Fact[] {
  const { agent, benchmark, symbols } = setup;
  const terms = termsOf(setup);
  return [
    ['Benchmark', `${BENCHMARKS[benchmark].name}${setup.realistic ? ', realistic' : ''}`],
    ['Market', `${datasetName}, ${setup.start} to ${setup.end}${setup.news ? '' : ', without news'}`],
    ['Symbols', symbols.length > 20 ? counted(symbols.length, 'symbol') : symbols.join(' ')],
    ['Cash', moneyText(startingMoney({ setup }), setup)],
    ['Venue', [`${terms.venue.name}.`, ...describeRules(terms)].join(' ')],
    ['Costs', [`${costsName(setup)}.`, ...describeCosts(terms)].join(' ')],
    ['Guardrails', describeGuardrails(terms).join(' ') || 'None'],
    ['Disturbances', describeDisturbances(terms).join(' ') || 'None'],
    ['Seed', String(setup.seed)],
    [
      'Agent',
      [
        agentName(agent),
        ...(setup.blind && agent.kind === 'llm' ? ['blind'] : []),
        ...agentSettings(agent, benchmark === 'sandbox'),
      ].join(' · '),
    ],
  ];
}
