import { z } from 'zod';
import { advise, command } from '../../contracts/advice.ts';
import { parseTarget } from '../../contracts/target.ts';
import { readText } from '../../driver/reading/text.ts';
import { maskAddress } from '../../secrecy/addresses.ts';
import { plural } from '../../text/text.ts';
import { spell } from '../spell.ts';
import { defineTool } from '../tool.ts';
import { adding, EXCERPT_LABELS, EXCERPT_PARAMETERS, presenter, textDocument } from './excerpt.ts';

const parameters = z.strictObject({ on: z.string().optional(), ...EXCERPT_PARAMETERS });

export const pageText = defineTool({
  id: 'page_text',
  description: 'The main content, or the target `on`, as Markdown. Not for acting: it has no refs.',
  parameters,
  pack: 'core',
  risk: 'read',
  alsoWrites: true,
  permissions: ['browser', 'files'],
  commands: [spell(parameters, 'text [TARGET]', "Print the page's main content as Markdown", EXCERPT_LABELS)],

  async execute({ on, ...excerpt }, context) {
    const target = on === undefined ? undefined : parseTarget(on);
    const present = await presenter(context, excerpt);
    const page = await context.page();
    const { text, trimmed, silent } = await readText(page, target);
    const notes = [
      ...(text ? [] : ['no text shows']),
      ...(silent > 0 ? [`${plural(silent, 'frame')} did not answer`] : []),
      ...(trimmed && !excerpt.offset ? [advise`main content only; ${command('text body')} gives all of the page`] : []),
    ];
    // Before it is cut, or an offset could start inside a secret.
    const result = await present(textDocument('page.md', 'text', context.secrets.redact(text)));
    return adding(result, notes, { url: maskAddress(page.tab.navigation.url), trimmed, silentFrames: silent });
  },
});
