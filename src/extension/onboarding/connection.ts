// A model as the form has it: how it is tested, and how it is stored.
import { createModel } from '../../agent/models/index.ts';
import { PROVIDERS } from '../../agent/models/providers/index.ts';
import { type Cause, SurefootError } from '../../contracts/errors.ts';
import { config } from '../../hosts/chrome/settings.ts';

export const TEST_SECONDS = 90;

export const PRESETS: Record<string, { name: string; example: string } | undefined> = {
  anthropic: { name: 'Anthropic', example: 'claude-sonnet-5-5' },
  openai: { name: 'OpenAI', example: 'gpt-6.1-sol' },
  google: { name: 'Google Gemini', example: 'gemini-3.8-flash' },
  ollama: { name: 'Ollama', example: 'qwen3.5:9b' },
  lmstudio: { name: 'LM Studio', example: 'qwen/qwen3.5-9b' },
  llamacpp: { name: 'llama.cpp', example: 'default' },
  vllm: { name: 'vLLM', example: 'Qwen/Qwen3.5-9B' },
};

export interface ModelConnection {
  provider: string;
  name: string;
  address: string;
  /** As typed. A stored key is never put into the form. */
  key: string;
}

export const modelOf = ({ provider, name }: ModelConnection) => `${provider}/${name.trim()}`;

/** What is stored for a provider, by default for the one in use. */
export function connectionTo(wanted?: string): ModelConnection {
  const { model = '', providers } = config.get();
  const [current, ...name] = model.split('/');
  const provider = wanted ?? (current || 'anthropic');
  const address = providers[provider]?.baseUrl ?? PROVIDERS.find(({ id }) => id === provider)?.baseUrl ?? '';
  return { provider, name: provider === current ? name.join('/') : '', address, key: '' };
}

/** A stored key is for the address that it was stored with, and for no other. */
export function storedKeyFor({ provider, address }: ModelConnection): string | undefined {
  return address.trim() === connectionTo(provider).address ? config.get().providers[provider]?.apiKey : undefined;
}

function settingOf(connection: ModelConnection) {
  const apiKey = connection.key.trim() || storedKeyFor(connection);
  return { [connection.provider]: { baseUrl: connection.address.trim(), ...(apiKey && { apiKey }) } };
}

/** Asks the model for one word. Only a connection that works is stored. */
export async function testAndStore(connection: ModelConnection): Promise<void> {
  const setting = settingOf(connection);
  const patience = { firstWaitMs: 50, longestWaitMs: 2000 };
  const model = createModel({ model: modelOf(connection) }, { env: {}, providers: setting }, patience);
  const ignore = () => undefined;
  await model.reply(
    { system: 'This is a connection test.', tools: [], turns: [{ role: 'user', text: 'Reply with the word OK.' }] },
    { signal: AbortSignal.timeout(TEST_SECONDS * 1000), onText: ignore, onNotice: ignore },
  );
  await config.update((now) => ({ ...now, providers: { ...now.providers, ...setting } }));
}

export const chooseModel = (model: string) => config.update((now) => ({ ...now, model }));

const TROUBLES = {
  wrongKey: 'wrong-key',
  noKey: 'no-key',
  unreachable: 'model-unreachable',
  unknownModel: 'model-unknown',
  notAModel: 'not-a-model',
  silent: 'model-silent',
  noQuota: 'no-quota',
  forbidden: 'model-forbidden',
  busy: 'model-busy',
} satisfies Record<string, Cause>;

/** The form words a failure itself, since elsewhere the advice is to go to this form. */
export function troubleOf(error: unknown, { provider }: ModelConnection): keyof typeof TROUBLES | 'origins' | 'other' {
  if (!(error instanceof SurefootError)) return 'other';
  const { cause } = error.advice;
  if (provider === 'ollama' && cause === 'model-forbidden') return 'origins';
  return (Object.keys(TROUBLES) as (keyof typeof TROUBLES)[]).find((key) => TROUBLES[key] === cause) ?? 'other';
}
