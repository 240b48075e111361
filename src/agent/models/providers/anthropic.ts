import { createAnthropic } from '@ai-sdk/anthropic';
import type { Provider } from './provider.ts';

const MAX_OUTPUT_TOKENS = 32_000;
/** The side panel is refused without it. The key there is the user's own. */
const FROM_A_BROWSER = { 'anthropic-dangerous-direct-browser-access': 'true' };
const BREAKPOINT = { anthropic: { cacheControl: { type: 'ephemeral' } } };

/** These sign their reasoning together with all that came before it, and folding an old turn changes that. */
const BINDS_REASONING = /claude-(fable-5-[12]|(opus|sonnet)-5-5)/;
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
    // The first breakpoint holds the tools and the rules. The second stops short of the last message, which changes.
    prompt: request.prompt.map((message, index, all) =>
      index === 0 || index === all.length - 2 ? { ...message, providerOptions: BREAKPOINT } : message,
    ),
    ...(BINDS_REASONING.test(name) && { providerOptions: DROP_STALE_REASONING }),
  }),
};
