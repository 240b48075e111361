import { z } from 'zod';
import { defineTool } from '../tool.ts';

/** Chrome cannot draw a taller picture in one piece. */
const MAX_HEIGHT_PX = 16_000;

export const pageScreenshot = defineTool({
  id: 'page_screenshot',
  titleKey: 'tool.page_screenshot',
  description:
    'Save a picture of the page. Not for reading text or finding controls: page_read is cheaper, and has refs.',
  parameters: z.strictObject({ output: z.string().optional(), fullPage: z.boolean().optional() }),
  pack: 'core',
  risk: 'read',
  permissions: ['browser', 'files'],
  commands: [
    {
      name: 'screenshot',
      help: 'Save a PNG of the viewport',
      operands: [],
      flags: [
        {
          name: 'output',
          operands: ['PATH'],
          help: 'a file or a folder; by default the current folder, under a name that is free',
        },
        { name: 'full-page', operands: [], help: 'the whole page' },
      ],
      parameters: (_, flags) => ({ output: flags.output?.[0]?.[0], fullPage: flags['full-page'] !== undefined }),
    },
  ],

  async execute({ output = '.', fullPage }, context) {
    const place = await context.files.writable(output);
    const page = await context.page();
    const size = fullPage ? (await page.send('Page.getLayoutMetrics')).cssContentSize : undefined;
    const clip = size && { ...size, height: Math.min(size.height, MAX_HEIGHT_PX), scale: 1 };
    const { data } = await page.send('Page.captureScreenshot', { clip, captureBeyondViewport: fullPage });
    const path = await context.files.save(
      Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0)),
      'screenshot.png',
      place,
    );
    const cut = size !== undefined && size.height > MAX_HEIGHT_PX;
    return {
      exit: 0,
      lines: [`saved ${path}${cut ? `, cut at ${MAX_HEIGHT_PX} of ${size.height} px` : ''}`],
      data: { path, cut },
    };
  },
});
