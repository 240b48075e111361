import { z } from 'zod';
import { type PictureLayout, sizeOfPicture } from '../../contracts/pictures.ts';
import type { Point } from '../../contracts/rects.ts';
import { parseTarget } from '../../contracts/target.ts';
import { fitted, takePicture } from '../../driver/reading/screenshot.ts';
import { bytesOf } from '../../text/base64.ts';
import { plural } from '../../text/text.ts';
import { spell } from '../spell.ts';
import { defineTool } from '../tool.ts';

const parameters = z
  .strictObject({
    on: z.string().optional(),
    fullPage: z.boolean().optional().describe('the whole page'),
    refs: z.boolean().optional().describe('label controls with refs'),
    // A model's picture is always fitted.
    fit: z
      .boolean()
      .optional()
      .meta({ description: 'at most 1568 px a side, as a model should get it', unlisted: true }),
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

  async execute({ on, output, fullPage, refs, fit }, context) {
    const target = on === undefined ? undefined : parseTarget(on);
    const isUser = context.authority.asker === 'user';
    const place = isUser || output !== undefined ? await context.files.writable(output ?? '.') : undefined;
    const page = await context.page();
    const picture = await takePicture(page, { target, fullPage, refs }, context.secrets.patternsFor);
    const { cut, undrawn } = picture;
    const { data, layout } =
      isUser && !fit ? { data: picture.png, layout: picture.layout } : await fitted(page, picture, !isUser);
    page.tab.picture = { ...layout, documents: page.tab.navigation.documents };
    const path = place && (await context.files.save(bytesOf(isUser ? data : picture.png), 'screenshot.png', place));
    const said = [
      path ? `saved ${path}` : 'took a screenshot',
      ...(refs ? [`with ${plural(picture.refs.length, 'ref')}`] : []),
      ...(cut ? [`cut at ${cut.at} of ${cut.of} px`] : []),
      ...(undrawn > 0 ? [`with ${plural(undrawn, 'image')} not loaded`] : []),
    ];
    return {
      exit: 0,
      lines: [said.join(', '), ...(isUser && !fit ? [] : pointLines(layout, picture.scroll))],
      data: { path, cut: cut !== undefined, ...sizeOfPicture(layout), ...(refs ? { refs: picture.refs } : {}) },
      ...(isUser ? {} : { image: data }),
    };
  },
});

/** How to use a point of the picture, unless it is the same point of the viewport. */
function pointLines({ area, scale, columns }: PictureLayout, scroll: Point): string[] {
  if (Math.abs(scale - 1) < 0.002 && columns === 1 && Math.hypot(area.x - scroll.x, area.y - scroll.y) < 1) return [];
  const cutUp = columns > 1 ? `The page runs on through ${columns} columns. ` : '';
  return [`${cutUp}A point of this picture is the target picture=X,Y.`];
}
