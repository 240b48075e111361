import { createAnthropic } from '@ai-sdk/anthropic';
import { bindsReasoning } from '../binding.ts';
import type { Provider } from './provider.ts';

const MAX_OUTPUT_TOKENS = 32_000;
/** The side panel is refused without it. The key there is the user's own. */
const FROM_A_BROWSER = { 'anthropic-dangerous-direct-browser-access': 'true' };
const BREAKPOINT = { anthropic: { cacheControl: { type: 'ephemeral' } } };

/** Reasoning that we know to be stale is not sent. This is for any other that the API finds so. */
const DROP_STALE_REASONING = { anthropic: { thinking: { blockBinding: { prefixMismatchBehavior: 'drop_block' } } } };

export const anthropic: Provider = {
  id: 'anthropic',
  api: 'Messages',
  baseUrl: 'https://api.anthropic.com/v1',
  keyVariables: ['ANTHROPIC_API_KEY'],
  hosted: true,
  connect: (name, settings) => createAnthropic({ ...settings, headers: FROM_A_BROWSER })(name),
  adapt: (request, name) => ({
    ...request,
    maxOutputTokens: MAX_OUTPUT_TOKENS,
    // The first breakpoint holds the tools and the rules. The second holds all, since the next prompt begins with this one.
    prompt: request.prompt.map((message, index, all) =>
      index === 0 || index === all.length - 1 ? { ...message, providerOptions: BREAKPOINT } : message,
    ),
    ...(bindsReasoning(name) && { providerOptions: DROP_STALE_REASONING }),
  }),
};
