import { z } from 'zod';
import { advise, flag } from '../../contracts/advice.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { describe } from '../../driver/reading/elements.ts';
import { pick } from '../../driver/reading/pick.ts';
import { scopeOf } from '../../driver/reading/scope.ts';
import { plural } from '../../text/text.ts';
import { spell } from '../spell.ts';
import { defineTool } from '../tool.ts';
import { resultOfElements } from './element.ts';

const PICKING_MS = 120_000;

const parameters = z.strictObject({ prompt: z.string().max(300).optional().describe('what to ask the person for') });

export const pagePick = defineTool({
  id: 'page_pick',
  description:
    'Ask the person to click the elements that they mean, and get their refs. Not for what page_read can find, nor in a headless browser.',
  parameters,
  pack: 'inspect',
  risk: 'read',
  permissions: ['browser'],
  timeoutMs: () => PICKING_MS,
  commands: [spell(parameters, 'pick [PROMPT]', 'Let a person click elements, and describe them')],

  async execute({ prompt }, context) {
    const page = await context.page();
    if (!page.tabs.browser.visible)
      throw new SurefootError('refused', 'nobody can see this browser, so nobody can pick', {
        next: advise`Use a session that was started with ${flag('headed')}, or your own browser with ${flag('cdp')}.`,
      });
    await page.retry(() => scopeOf(page, undefined));
    const picked = await pick(page, prompt || 'Pick an element');
    await page.look();
    const elements = await Promise.all(picked.map((each) => describe(page, each)));
    return resultOfElements(`picked ${plural(elements.length, 'element')}`, elements);
  },
});
