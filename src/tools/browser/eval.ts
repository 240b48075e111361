import { z } from 'zod';
import type { FilesPort } from '../../contracts/ports.ts';
import { evaluate } from '../../driver/evaluate.ts';
import { spell } from '../spell.ts';
import { defineTool } from '../tool.ts';

const MAX_SCRIPT_CHARS = 1_000_000;
const MAX_RESULT_CHARS = 20_000;

const parameters = z.strictObject({
  script: z.string().min(1).max(MAX_SCRIPT_CHARS).optional().describe('await and a top-level return work'),
  file: z.string().min(1).optional().describe('run this file').meta({ unlisted: true }),
});

export const pageEval = defineTool({
  id: 'page_eval',
  titleKey: 'tool.page_eval',
  description:
    'Run JavaScript in the page and get its value. Not for acting: it bypasses approval, and gets no verdict.',
  parameters: parameters.refine(({ script, file }) => !script !== !file, 'needs either a script or a file'),
  pack: 'core',
  risk: 'dangerous',
  permissions: ['browser'],
  commands: [
    {
      ...spell(
        parameters,
        'eval [JS]',
        'Run JavaScript in the page and print its value as JSON. JS may be a .js file, or - for stdin',
        { script: 'JS', file: 'PATH' },
      ),
      readsStdin: true,
    },
  ],

  async execute(request, context) {
    const script = await sourceOf(request, context.files);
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

async function sourceOf({ script = '', file }: z.infer<typeof parameters>, files: FilesPort): Promise<string> {
  if (file) return files.readText(file, MAX_SCRIPT_CHARS);
  if (!/^[^\n;(){}=]+\.[cm]?js$/.test(script)) return script;
  // `settings.js` is a script too, unless there is such a file.
  const path = await files
    .readable(script)
    .catch((error) => (/^[\w$.]+$/.test(script) ? undefined : Promise.reject(error)));
  return path ? files.readText(path, MAX_SCRIPT_CHARS) : script;
}
