import { z } from 'zod';
import { parseTarget } from '../../contracts/target.ts';
import { quote } from '../../contracts/text.ts';
import { search } from '../../driver/locator.ts';
import { NotYet } from '../../driver/page.ts';
import { defineTool } from '../tool.ts';

export const pageWait = defineTool({
  id: 'page_wait',
  titleKey: 'tool.page_wait',
  description:
    'Wait until an element shows, or is gone. Not for the result of an action: give that action an expectation.',
  parameters: z.strictObject({
    on: z.string(),
    gone: z.boolean().optional().describe('wait until nothing that matches shows'),
  }),
  pack: 'core',
  risk: 'read',
  permissions: ['browser'],
  commands: [
    {
      name: 'wait',
      help: 'Wait until an element shows',
      operands: ['TARGET'],
      flags: [{ name: 'gone', operands: [], help: 'wait until it no longer shows' }],
      parameters: ([on], flags) => ({ on, gone: flags.gone !== undefined }),
    },
  ],

  async execute({ on, gone }, context) {
    const target = parseTarget(on);
    const page = await context.page();
    const name = quote(on, 120);
    return page.persist(async () => {
      const { visible, count, hiddenCount, stale } = await search(page, target);
      if (stale && !gone) throw stale;
      const found = visible.map(({ frame, line }) => page.format(frame, line));
      if (gone ? count === 0 : count > 0)
        return { exit: 0, lines: [gone ? `${name} is gone` : `${name} shows`, ...found], data: { count, found } };
      const state = gone ? 'still shows' : hiddenCount > 0 ? 'is still hidden' : 'has not appeared';
      throw new NotYet(`${name} ${state}`, {
        details: found,
        next: 'Give it longer with --timeout, or run `surefoot snapshot`.',
      });
    });
  },
});
