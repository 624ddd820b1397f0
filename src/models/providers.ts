export interface Provider {
  name: string;
  protocol: 'responses' | 'messages' | 'gemini' | 'chat';
  /** Empty where the user must give one. */
  baseUrl: string;
  /** Runs on the user's machine: no key, no bill. */
  local?: boolean;
  /** Its id in the bundled price list. */
  priceList?: string;
  /** How to let a web page call it. `{origin}` stands for this site. */
  allowOrigin?: string;
  /** Its own cure for a full context. */
  moreContext?: string;
  /** Its own cure for a model that cannot call tools. */
  allowTools?: string;
}

const table = {
  openai: {
    name: 'OpenAI',
    protocol: 'responses',
    baseUrl: 'https://api.openai.com/v1',
    priceList: 'openai',
  },
  anthropic: {
    name: 'Anthropic',
    protocol: 'messages',
    baseUrl: 'https://api.anthropic.com/v1',
    priceList: 'anthropic',
  },
  gemini: {
    name: 'Gemini',
    protocol: 'gemini',
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta',
    priceList: 'google',
  },
  openrouter: {
    name: 'OpenRouter',
    protocol: 'chat',
    baseUrl: 'https://openrouter.ai/api/v1',
    priceList: 'openrouter',
  },
  deepseek: {
    name: 'DeepSeek',
    protocol: 'chat',
    baseUrl: 'https://api.deepseek.com',
    priceList: 'deepseek',
  },
  xai: { name: 'xAI', protocol: 'chat', baseUrl: 'https://api.x.ai/v1', priceList: 'x-ai' },
  qwen: { name: 'Qwen', protocol: 'chat', baseUrl: 'https://dashscope-intl.aliyuncs.com/compatible-mode/v1' },
  kimi: { name: 'Kimi', protocol: 'chat', baseUrl: 'https://api.moonshot.ai/v1', priceList: 'moonshotai' },
  ollama: {
    name: 'Ollama',
    protocol: 'chat',
    baseUrl: 'http://localhost:11434/v1',
    local: true,
    allowOrigin: 'Start Ollama with OLLAMA_ORIGINS={origin}.',
    moreContext: 'Start Ollama with a larger OLLAMA_CONTEXT_LENGTH.',
  },
  'lm-studio': {
    name: 'LM Studio',
    protocol: 'chat',
    baseUrl: 'http://localhost:1234/v1',
    local: true,
    allowOrigin: 'Turn on "Enable CORS" in LM Studio, or run "lms server start --cors".',
    moreContext: 'Load the model with a larger context length.',
  },
  'llama.cpp': {
    name: 'llama.cpp',
    protocol: 'chat',
    baseUrl: 'http://localhost:8080/v1',
    local: true,
    allowOrigin: "Add {origin} to llama-server's --cors-origins.",
    moreContext: 'Start llama-server with a larger --ctx-size.',
    allowTools: 'Start llama-server with --jinja, and a model whose template has tools.',
  },
  'openai-compatible': { name: 'OpenAI-compatible', protocol: 'chat', baseUrl: '' },
} satisfies Record<string, Provider>;

export type ProviderId = keyof typeof table;
export const PROVIDERS: Record<ProviderId, Provider> = table;
export const PROVIDER_IDS = Object.keys(table) as ProviderId[];

export function needsKey(provider: ProviderId): boolean {
  return !PROVIDERS[provider].local && provider !== 'openai-compatible';
}
