import { createAnthropic } from '@ai-sdk/anthropic';
import { getModelCapabilities } from '@ai-sdk/anthropic/internal';
import { createGoogleGenerativeAI } from '@ai-sdk/google';
import { createOpenAI } from '@ai-sdk/openai';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import type { JSONValue } from '@ai-sdk/provider';
import { ANTHROPIC_BROWSER_HEADER, type Connection } from './connection';
import { PROVIDERS, type ProviderId } from './providers';
import type { ModelSettings, ReasoningEffort } from './settings';

type Options = Record<string, JSONValue>;

/** Our settings, in the terms that one provider and model accept. */
export interface Dialect {
  model: ReturnType<ReturnType<typeof createOpenAICompatible>['chatModel']>;
  temperature?: number;
  maxOutputTokens: number;
  providerOptions?: Record<string, Options>;
  /** Settings that were not honoured. */
  notes?: string[];
}

interface Context {
  connection: Connection;
  settings: ModelSettings;
  fetch: typeof fetch;
  /** Whether to ask OpenAI for reasoning summaries, which unverified organisations are refused. */
  summaries: boolean;
}

type Speaker = (context: Context) => Partial<Dialect> & Pick<Dialect, 'model'>;

const OPENAI_REASONER = /^(o\d|gpt-([5-9]|\d\d)(?!.*chat))/;
const THINKING_SHARE = { low: 0.25, medium: 0.5, high: 0.75 };

const sdkSettings = ({ connection, fetch }: Context) => ({
  baseURL: connection.baseUrl,
  apiKey: connection.apiKey,
  fetch,
});

const responses: Speaker = (context) => {
  const { model, reasoningEffort } = context.settings;
  const openai: Options = { store: false };
  if (reasoningEffort !== 'default') openai.reasoningEffort = reasoningEffort;
  if (context.summaries && reasoningEffort !== 'none' && OPENAI_REASONER.test(model))
    openai.reasoningSummary = 'auto';
  return { model: createOpenAI(sdkSettings(context)).responses(model), providerOptions: { openai } };
};

const messages: Speaker = (context) => {
  const { model: id, reasoningEffort: effort, maxOutputTokens } = context.settings;
  const model = createAnthropic({ ...sdkSettings(context), headers: ANTHROPIC_BROWSER_HEADER })(id);
  const capabilities = getModelCapabilities(id);
  const adaptive = { type: 'adaptive', display: 'summarized' };
  const using = (anthropic: Options) => ({ model, providerOptions: { anthropic } });
  if (effort === 'none') return using({ thinking: { type: 'disabled' } });
  if (effort === 'default')
    return capabilities.rejectsThinkingDisabled ? using({ thinking: adaptive }) : { model };
  if (capabilities.rejectsSamplingParameters || /-4-6/.test(id)) return using({ thinking: adaptive, effort });
  const budgetTokens = Math.max(1024, Math.floor(maxOutputTokens * THINKING_SHARE[effort]));
  if (budgetTokens >= maxOutputTokens)
    return { model, notes: ['Reasoning is off: it needs an output limit above 1,024 tokens.'] };
  // The SDK adds the thinking budget back on.
  return {
    ...using({ thinking: { type: 'enabled', budgetTokens } }),
    maxOutputTokens: maxOutputTokens - budgetTokens,
  };
};

const gemini: Speaker = (context) => {
  const { model: id, reasoningEffort: effort, maxOutputTokens } = context.settings;
  const model = createGoogleGenerativeAI(sdkSettings(context))(id);
  if (/^(gemma|gemini-(1|2\.0))/.test(id)) {
    return {
      model,
      notes: effort === 'default' || effort === 'none' ? [] : ['This model has no reasoning effort.'],
    };
  }
  const thinkingConfig: Options = { includeThoughts: true };
  // Pro models cannot stop thinking, so "none" is their least.
  const pro = id.includes('pro');
  if (effort !== 'default' && id.startsWith('gemini-2')) {
    const budget =
      effort === 'none'
        ? pro
          ? 128
          : 0
        : Math.max(512, Math.floor(maxOutputTokens * THINKING_SHARE[effort]));
    Object.assign(thinkingConfig, { thinkingBudget: Math.min(budget, 24_576), includeThoughts: budget > 0 });
  } else if (effort !== 'default') {
    thinkingConfig.thinkingLevel = effort === 'none' ? (pro ? 'low' : 'minimal') : effort;
  }
  return { model, providerOptions: { google: { thinkingConfig } } };
};

function effortFields(provider: ProviderId, effort: ReasoningEffort): Options {
  if (effort === 'default') return {};
  const on = effort !== 'none';
  const thinking = { type: on ? 'enabled' : 'disabled' };
  switch (provider) {
    case 'openrouter':
      return { reasoning: { effort } };
    case 'deepseek':
      return on ? { thinking, reasoning_effort: effort } : { thinking };
    case 'kimi':
      return { thinking };
    case 'qwen':
      return { enable_thinking: on };
    case 'llama.cpp':
      return {
        chat_template_kwargs: on
          ? { enable_thinking: true, reasoning_effort: effort }
          : { enable_thinking: false },
      };
    default:
      return { reasoning_effort: effort };
  }
}

/** With tools on offer, DeepSeek and Kimi refuse an assistant's turn that has no reasoning. */
function withReasoning(turns: { role: string; reasoning_content?: string }[]): object[] {
  return turns.map((turn) => (turn.role === 'assistant' ? { reasoning_content: ' ', ...turn } : turn));
}

const chat: Speaker = (context) => {
  const { provider, baseUrl } = context.connection;
  const { model: id, reasoningEffort, temperature } = context.settings;
  const reasoner = provider !== 'openrouter' && OPENAI_REASONER.test(id);
  const fixedTemperature =
    (reasoner && !(reasoningEffort === 'none' && /^gpt-5\.\d/.test(id))) ||
    /kimi-k(2\.[5-9]|[3-9])/i.test(id);
  const wantsReasoning = /deepseek|kimi|moonshot/.test(provider + baseUrl);
  const model = createOpenAICompatible({
    ...sdkSettings(context),
    name: 'chat',
    includeUsage: true,
    headers: provider === 'openrouter' ? { 'X-Title': 'Tapebench' } : undefined,
    transformRequestBody: (body) => ({
      ...body,
      ...(reasoner && { max_tokens: undefined, max_completion_tokens: body.max_tokens }),
      ...(wantsReasoning && body.tools && { messages: withReasoning(body.messages) }),
      ...effortFields(provider, reasoningEffort),
    }),
  })(id);
  if (temperature === null) return { model };
  if (fixedTemperature)
    return { model, temperature: undefined, notes: ['This model takes no temperature, so none was sent.'] };
  const ignored = provider === 'deepseek' && reasoningEffort !== 'none';
  return { model, notes: ignored ? ['DeepSeek ignores the temperature while it thinks.'] : [] };
};

const SPEAKERS = { responses, messages, gemini, chat };

export function dialectFor(context: Context): Dialect {
  const { temperature, maxOutputTokens } = context.settings;
  const speak = SPEAKERS[PROVIDERS[context.connection.provider].protocol];
  return { temperature: temperature ?? undefined, maxOutputTokens, ...speak(context) };
}
