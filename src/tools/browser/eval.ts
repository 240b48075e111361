import { z } from 'zod';
import { hasCode, SurefootError } from '../../contracts/errors.ts';
import type { FilesPort } from '../../contracts/ports.ts';
import { evaluate } from '../../driver/tab/evaluate.ts';
import { harmless, quote, shorten } from '../../text/text.ts';
import { spell } from '../spell.ts';
import { defineTool } from '../tool.ts';

const MAX_SCRIPT_CHARS = 1_000_000;
const MAX_RESULT_CHARS = 20_000;

const PATH = /^(?!.*\s\/\/)[^\n;(){}=]+\.[cm]?js$/;
/** `settings.js` is a script too, unless there is such a file. */
const PROPERTY = /^[\w$.]+\.[cm]?js$/;

const parameters = z.strictObject({
  script: z.string().min(1).max(MAX_SCRIPT_CHARS).optional().describe('await and a top-level return work'),
  file: z.string().min(1).optional().describe('run this file').meta({ unlisted: true }),
});

export const pageEval = defineTool({
  id: 'page_eval',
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
    const danger = { subject: 'a script', does: 'run with all the rights of the page', details: [quote(script)] };
    await context.permit({ action: 'eval', url: page.tab.navigation.url, danger, stake: 'script' });
    await (await context.session()).gate.admitScript(page.tab, context.deadline);
    const value = await (PROPERTY.test(script) ? evaluate(page, script).catch(asMissingFile) : evaluate(page, script));
    const json = harmless(JSON.stringify(value) ?? 'undefined');
    if (json.length <= MAX_RESULT_CHARS) return { exit: 0, lines: [json], data: { value } };
    const start = shorten(json, MAX_RESULT_CHARS);
    return {
      exit: 0,
      lines: [start, `… cut at ${MAX_RESULT_CHARS} of ${json.length} characters; return a slice for the rest`],
      data: { start, length: json.length },
    };
  },
});

async function sourceOf({ script = '', file }: z.infer<typeof parameters>, files: FilesPort): Promise<string> {
  if (file) return files.readText(file, MAX_SCRIPT_CHARS);
  if (!PATH.test(script)) return script;
  const path = await files
    .readable(script)
    .catch((error) => (PROPERTY.test(script) ? undefined : Promise.reject(error)));
  return path ? files.readText(path, MAX_SCRIPT_CHARS) : script;
}

function asMissingFile(error: unknown): never {
  if (!hasCode(error, 'failed')) throw error;
  throw new SurefootError('failed', error.message, { next: 'There is no file of that name, so it ran as a script.' });
}
