import { createOpenAI } from '@ai-sdk/openai';
import type { Provider } from './provider.ts';

export const openai: Provider = {
  id: 'openai',
  api: 'Responses, with `store: false`',
  baseUrl: 'https://api.openai.com/v1',
  keyVariables: ['OPENAI_API_KEY'],
  hosted: true,
  connect: (name, settings) => createOpenAI(settings).responses(name),
  adapt: (request) => ({
    ...request,
    // Left to itself, the Responses API makes a schema strict, and the model then fills in every optional parameter.
    tools: request.tools?.map((tool) => ({ ...tool, strict: false })),
    // With this, the SDK asks for a model's reasoning in encrypted form, which goes back through the memo.
    providerOptions: { openai: { store: false } },
  }),
};
