import { z } from 'zod';
import { parseTarget } from '../../contracts/target.ts';
import { takePicture } from '../../driver/reading/screenshot.ts';
import { bytesOf } from '../../text/base64.ts';
import { plural } from '../../text/text.ts';
import { spell } from '../spell.ts';
import { defineTool } from '../tool.ts';

const parameters = z
  .strictObject({
    on: z.string().optional(),
    fullPage: z.boolean().optional().describe('the whole page'),
    refs: z.boolean().optional().describe('label controls with refs'),
    output: z.string().optional().describe('a file or folder'),
  })
  .refine(({ on, fullPage }) => on === undefined || !fullPage, 'takes a target or "fullPage", not both');

export const pageScreenshot = defineTool({
  id: 'page_screenshot',
  description: 'A picture of the viewport, or of the target `on`. Not for reading text: page_read is cheaper.',
  parameters,
  pack: 'core',
  risk: 'read',
  alsoWrites: true,
  permissions: ['browser', 'files'],
  commands: [
    spell(parameters, 'screenshot [TARGET]', 'Save a PNG of the viewport, the whole page or one element', {
      on: 'TARGET',
      output: 'PATH',
    }),
  ],

  async execute({ on, output, fullPage, refs }, context) {
    const target = on === undefined ? undefined : parseTarget(on);
    const isUser = context.authority.asker === 'user';
    const place = isUser || output !== undefined ? await context.files.writable(output ?? '.') : undefined;
    const {
      png,
      cut,
      refs: drawn,
    } = await takePicture(await context.page(), { target, fullPage, refs }, context.secrets.patternsFor);
    const path = place && (await context.files.save(bytesOf(png), 'screenshot.png', place));
    const said = [
      path ? `saved ${path}` : 'took a screenshot',
      ...(refs ? [`with ${plural(drawn.length, 'ref')}`] : []),
      ...(cut ? [`cut at ${cut.at} of ${cut.of} px`] : []),
    ];
    return {
      exit: 0,
      lines: [said.join(', ')],
      data: { path, cut: cut !== undefined, ...(refs ? { refs: drawn } : {}) },
      ...(isUser ? {} : { image: png }),
    };
  },
});
