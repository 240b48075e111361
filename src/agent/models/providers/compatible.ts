import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import type { Provider } from './provider.ts';
import { givingBack, reasoningFields, withReasoningFields } from './reasoning-fields.ts';

/** A server that speaks OpenAI's Chat Completions. */
export function compatible(id: string, keyVariable: string, baseUrl?: string): Provider {
  return {
    id,
    api: 'Chat Completions',
    baseUrl,
    keyVariables: [keyVariable],
    hosted: false,
    // The SDK files a call's thought signature under this name, and sends it back only from under `google`.
    connect: (name, settings) =>
      createOpenAICompatible({ ...settings, name: 'google', includeUsage: true, metadataExtractor: reasoningFields })(
        name,
      ),
    adapt: (request) => ({ ...request, prompt: request.prompt.map(givingBack) }),
    complete: withReasoningFields,
  };
}
