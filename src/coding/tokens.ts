import { z } from 'zod';
import { plural } from '../text/text.ts';
import { defineCodingTool, done } from './tool.ts';
import { estimateTokens as estimate } from './usage.ts';
import { MAX_TEXT_BYTES } from './workspace/text.ts';

export const tokenStats = defineCodingTool({
  name: 'tokenStats',
  description: "Each coding tool's calls, errors and estimated tokens in this session. Not the model's own usage.",
  parameters: z.strictObject({ reset: z.boolean().optional().describe('start again from nothing afterwards') }),
  risk: 'read',
  execute({ reset }, { usage }) {
    const tools = [...usage.byTool]
      .map(([tool, tally]) => ({ tool, ...tally, meanOut: Math.round(tally.tokensOut / tally.calls) }))
      .sort((a, b) => b.tokensOut - a.tokensOut);
    if (reset) usage.byTool.clear();
    const lines = tools.map(
      ({ tool, calls, errors, tokensIn, tokensOut, meanOut, largestOut }) =>
        `${tool}: ${plural(calls, 'call')}, ${plural(errors, 'error')}, ${tokensIn} in, ${tokensOut} out (mean ${meanOut}, largest ${largestOut})`,
    );
    return { exit: 0, lines: lines.length > 0 ? lines : ['no coding tool has been called'], data: { tools } };
  },
});

export const estimateTokensTool = defineCodingTool({
  name: 'estimateTokens',
  description: "Estimate a text's tokens. It is no model's exact count.",
  parameters: z.strictObject({ text: z.string().max(MAX_TEXT_BYTES) }),
  risk: 'read',
  execute({ text }) {
    const tokens = estimate(text);
    return done(`about ${plural(tokens, 'token')}`, { tokens, characters: text.length });
  },
});
