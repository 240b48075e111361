import { z } from 'zod';
import { advise, command } from '../../contracts/advice.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { parseTarget } from '../../contracts/target.ts';
import { find, snapshot } from '../../driver/reading/snapshot.ts';
import { describePage } from '../../driver/reading/whole-page.ts';
import { challengeIn } from '../../driver/settle/challenge.ts';
import type { Page } from '../../driver/tab/page.ts';
import { maskAddress } from '../../secrecy/addresses.ts';
import { quote } from '../../text/text.ts';
import { worded } from '../reply.ts';
import { spell } from '../spell.ts';
import { defineTool, type Result } from '../tool.ts';

const parameters = z.strictObject({
  on: z.string().optional().describe('read only this element, or open this folded part'),
  all: z.boolean().optional().describe('lift the budget of about 4,000 tokens'),
  find: z.string().trim().min(1).max(2000).optional().describe('list only the lines that hold this text'),
});

export const pageRead = defineTool({
  id: 'page_read',
  description:
    'Read the page: its text and controls, with refs to act on. Not needed after an action, whose reply already says what changed.',
  parameters: parameters.refine(
    ({ on, all, find }) => find === undefined || (on === undefined && !all),
    'takes "find" alone',
  ),
  pack: 'core',
  risk: 'read',
  permissions: ['browser'],
  commands: [
    spell(parameters.omit({ find: true }), 'snapshot [TARGET]', "Show the page's text and controls, with refs", {
      on: 'TARGET',
    }),
    spell(parameters.pick({ find: true }), 'find TEXT', 'List the lines of the whole page that hold a text', {
      find: 'TEXT',
    }),
  ],

  async execute({ on, all, find }, context) {
    const target = on === undefined ? undefined : parseTarget(on);
    const page = await context.page();
    if (find !== undefined) return findLines(page, find);
    const shown = await snapshot(page, { target, all });
    const { heading, facts } = await page.retry(() => describePage(page, shown));
    const lines = shown.text;
    return {
      exit: 0,
      ...worded([
        heading,
        ...(lines.length > 0
          ? lines
          : [page.tabs.showsNothing ? advise`No page is open. Run ${command('open URL')}.` : '(nothing shows)']),
      ]),
      data: { page: heading, url: maskAddress(page.tab.navigation.url), snapshot: lines, facts },
    };
  },
});

async function findLines(page: Page, text: string): Promise<Result> {
  const { text: found, lines, total, shown, unread } = await find(page, text);
  if (total === 0) {
    const name = quote(text, 120);
    throw new SurefootError(
      'refused',
      unread ? `${name} was not seen, but ${unread}` : `nothing on the page holds ${name}`,
      {
        next: advise`Try a shorter text, or ${command('snapshot')}.`,
      },
    );
  }
  const cut = total > shown ? [`… and ${total - shown} more; search for a longer text`] : [];
  if (unread) cut.push(`There may be more, since ${unread}.`);
  return { exit: 0, lines: [...found, ...cut], data: { found, total, unread, facts: challengeIn(lines) } };
}
