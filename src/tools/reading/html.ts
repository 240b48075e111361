import { z } from 'zod';
import { SurefootError } from '../../contracts/errors.ts';
import { MAX_DOCUMENT_CHARS } from '../../contracts/reading.ts';
import { parseTarget } from '../../contracts/target.ts';
import { scopeOf } from '../../driver/reading/scope.ts';
import { plural, quote } from '../../text/text.ts';
import { spell } from '../spell.ts';
import { defineTool } from '../tool.ts';
import { adding, EXCERPT_LABELS, EXCERPT_PARAMETERS, presenter, textDocument } from './excerpt.ts';
import { compile, grep } from './grep.ts';

const parameters = z
  .strictObject({
    on: z.string().optional(),
    filter: z.string().min(1).max(500).optional().describe('only the lines that match this regular expression'),
    lines: z.int().min(0).max(100).optional().describe('lines of context around each match; 5 by default'),
    ...EXCERPT_PARAMETERS,
  })
  .refine(({ filter, lines }) => lines === undefined || filter !== undefined, 'takes "lines" only with "filter"');

export const pageHtml = defineTool({
  id: 'page_html',
  description:
    'The current markup of the page or of the target `on`, with shadow roots. Not for reading: page_text is far shorter.',
  parameters,
  pack: 'inspect',
  risk: 'read',
  alsoWrites: true,
  permissions: ['browser', 'files'],
  commands: [
    spell(parameters, 'html [TARGET]', 'Print the current markup', { ...EXCERPT_LABELS, filter: 'REGEX', lines: 'N' }),
  ],

  async execute({ on, filter, lines = 5, ...excerpt }, context) {
    const target = on === undefined ? undefined : parseTarget(on);
    const pattern = filter === undefined ? undefined : compile(filter);
    const present = await presenter(context, excerpt);
    const page = await context.page();
    const markup = await page.retry(async () => {
      const { frame, node } = await scopeOf(page, target);
      // Before it is cut or searched, which could split a secret or spell it out.
      return context.secrets.redact(await frame.engine.markup(node));
    });
    if (!pattern) return present(textDocument('page.html', 'html', markup));

    const { text, count } = grep(markup, pattern, lines, context.deadline);
    const part = markup.length > MAX_DOCUMENT_CHARS ? ` in the first ${MAX_DOCUMENT_CHARS} characters` : '';
    if (count === 0)
      throw new SurefootError('refused', `no line matches ${quote(pattern.pattern(), 120)}${part}`, {
        next: 'Start it with (?i) to ignore case. A frame has markup of its own: name it as "iframe >> html".',
      });
    const result = await present(textDocument('matches.txt', 'html', text));
    return adding(result, [plural(count, 'matching line') + part], { matches: count });
  },
});
