import { z } from 'zod';
import { evaluate } from '../../driver/evaluate.ts';
import { defineTool } from '../tool.ts';

const MAX_RESULT_CHARS = 20_000;

export const pageEval = defineTool({
  id: 'page_eval',
  titleKey: 'tool.page_eval',
  description:
    'Run JavaScript in the page and get its value. Not for acting: it bypasses approval, and gets no verdict.',
  parameters: z.strictObject({ script: z.string().min(1).max(1_000_000) }),
  pack: 'core',
  risk: 'dangerous',
  permissions: ['browser'],
  commands: [
    {
      name: 'eval',
      help: 'Run JavaScript in the page and print its value as JSON',
      operands: ['JS'],
      flags: [],
      parameters: ([script]) => ({ script }),
    },
  ],

  async execute({ script }, context) {
    const page = await context.page();
    await context.permit({ action: 'eval', url: page.tab.navigation.url });
    const value = await evaluate(page, script);
    const json = JSON.stringify(value) ?? 'undefined';
    if (json.length <= MAX_RESULT_CHARS) return { exit: 0, lines: [json], data: { value } };
    const start = json.slice(0, MAX_RESULT_CHARS);
    return {
      exit: 0,
      lines: [start, `… cut at ${MAX_RESULT_CHARS} of ${json.length} characters; return a slice for the rest`],
      data: { start, length: json.length },
    };
  },
});
