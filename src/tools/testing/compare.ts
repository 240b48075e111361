import { z } from 'zod';
import { type Advice, advise, command, flag } from '../../contracts/advice.ts';
import { usageError } from '../../contracts/errors.ts';
import { sizeOfPicture } from '../../contracts/pictures.ts';
import { type Rect, showPoint, showSize } from '../../contracts/rects.ts';
import { parseTarget } from '../../contracts/target.ts';
import { EXIT } from '../../contracts/verdicts.ts';
import type { Comparison } from '../../driver/audit/comparison.ts';
import { fitted } from '../../driver/reading/screenshot.ts';
import { bytesOf } from '../../text/base64.ts';
import { plural, quote } from '../../text/text.ts';
import { worded } from '../reply.ts';
import { spell } from '../spell.ts';
import { defineTool } from '../tool.ts';

type Size = Pick<Rect, 'width' | 'height'>;

const COMPARING_MS = 30_000;
const MAX_FILE_BYTES = 30_000_000;
/** Chrome dithers a gradient by about this much. */
const TOLERANCE = 3;

const parameters = z
  .strictObject({
    picture: z.string().min(1).describe('the earlier screenshot, a PNG or a JPEG'),
    on: z.string().optional().describe('the target that it shows'),
    fullPage: z.boolean().optional().describe('it shows the whole page'),
    ignore: z.array(z.string()).max(50).optional().describe('leave out every match of this target'),
    tolerance: z
      .int()
      .min(0)
      .max(254)
      .optional()
      .describe(`by how much of 255 a colour may differ (default: ${TOLERANCE})`),
    output: z.string().min(1).optional().describe('a file or folder for the picture of the difference'),
  })
  .refine(({ on, fullPage }) => on === undefined || !fullPage, 'takes a target or "fullPage", not both');

export const pageCompare = defineTool({
  id: 'page_compare',
  description:
    'Compare the page with a screenshot that was saved earlier, and name the regions and elements that differ. It ' +
    'fails if any do.',
  parameters,
  pack: 'testing',
  risk: 'read',
  alsoWrites: true,
  permissions: ['browser', 'files'],
  timeoutMs: () => COMPARING_MS,
  commands: [
    spell(
      parameters,
      'compare PICTURE [ELEMENT]',
      'Compare the page with an earlier screenshot, and say what differs',
      {
        on: 'ELEMENT',
        ignore: 'TARGET',
        tolerance: 'N',
        output: 'PATH',
      },
    ),
  ],

  async execute({ picture: given, on, fullPage, ignore = [], tolerance = TOLERANCE, output }, context) {
    const { files, secrets } = context;
    const comparing = { target: on === undefined ? undefined : parseTarget(on), ignored: ignore.map(parseTarget) };
    const { compareWith, earlierPicture } = await import('../../driver/audit/comparison.ts');
    const earlier = earlierPicture(await files.readable(given), await files.read(given, MAX_FILE_BYTES));
    const isUser = context.authority.asker === 'user';
    const place = isUser || output !== undefined ? await files.writable(output ?? '.') : undefined;
    if (place && (await files.versionOf(place)) === (await files.versionOf(earlier.path)))
      throw usageError('the difference would replace the earlier picture', advise`Give another ${flag('output')}.`);

    const page = await context.page();
    const { picture, difference } = await compareWith(
      page,
      earlier,
      { ...comparing, fullPage, tolerance },
      secrets.patternsFor,
    );
    const sizes = { before: { width: earlier.width, height: earlier.height }, now: sizeOfPicture(picture.layout) };
    const { cut } = picture;
    const notes = [
      ...(earlier.jpegStep === undefined
        ? []
        : ['  it is a JPEG, whose noise is allowed for and may hide a faint change']),
      ...(cut ? [`  only ${cut.at} of ${cut.of} px were compared`] : []),
    ];
    const data = { same: !difference, ...sizes, cut: cut !== undefined, ...difference };
    if (!difference) return { exit: EXIT.ok, lines: [`same as ${quote(given, 200)}`, ...notes], data };

    const path = place && (await files.save(bytesOf(picture.png), 'difference.png', place));
    return {
      exit: EXIT.failed,
      ...worded([
        `differs from ${quote(given, 200)}: ${summaryOf(difference, sizes)}`,
        ...notes,
        ...differenceLines(difference, sizes),
        ...(path ? [`saved the difference to ${path}`] : []),
      ]),
      data: { ...data, path },
      ...(isUser ? {} : { image: (await fitted(page, picture, true)).data }),
    };
  },
});

type Difference = NonNullable<Comparison['difference']>;
type Sizes = { before: Size; now: Size };

function summaryOf({ pixels, regionCount, shift }: Difference, { before, now }: Sizes): string {
  const share = (100 * pixels) / (now.width * now.height);
  const parts = [
    showSize(now) !== showSize(before) && `it is ${showSize(now)}, and was ${showSize(before)}`,
    pixels > 0 &&
      `${plural(pixels, 'pixel')} (${share < 0.01 ? 'under 0.01' : share.toFixed(2)}%) in ${plural(regionCount, 'region')}`,
    shift &&
      `${showSize(shift)} at ${showPoint(shift)} has moved ${shift.by > 0 ? 'down' : 'up'} by ${Math.abs(shift.by)}`,
  ];
  return parts.filter(Boolean).join('; ');
}

function differenceLines({ regions, regionCount }: Difference, { before, now }: Sizes): Advice[] {
  const isScaled = now.width !== before.width && Math.abs(now.width / before.width - now.height / before.height) < 0.01;
  return [
    ...regions.flatMap((region, at) => [
      `${at + 1}. ${showSize(region)} at ${showPoint(region)}`,
      ...region.elements.map(({ line }) => `  ${line}`),
    ]),
    ...(regionCount > regions.length ? [`… and ${regionCount - regions.length} smaller`] : []),
    ...(isScaled
      ? [
          advise`The two have the same shape, so they may be at different scales. ${command('emulate')} sets the page's.`,
        ]
      : []),
  ];
}
