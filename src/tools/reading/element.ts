import { z } from 'zod';
import { advise, flag } from '../../contracts/advice.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { MAX_DOCUMENT_CHARS } from '../../contracts/reading.ts';
import { parseTarget, type Target } from '../../contracts/target.ts';
import {
  attributeOf,
  describe,
  type ElementDescription,
  MAX_MATCHES,
  matchesOf,
} from '../../driver/reading/elements.ts';
import type { Page } from '../../driver/tab/page.ts';
import { plural, quote, shorten } from '../../text/text.ts';
import { spell } from '../spell.ts';
import { defineTool, type Result } from '../tool.ts';
import { adding, EXCERPT_LABELS, EXCERPT_PARAMETERS, endOfEntries, type Present, presenter } from './excerpt.ts';

const MAX_DESCRIBED = 5;
const MAX_TAG_CHARS = 600;
/** Scripts read these lists, and want them whole. */
const MAX_VALUES_CHARS = 200_000;

const parameters = z
  .strictObject({
    on: z.string(),
    attr: z.string().min(1).max(200).optional().describe('print this attribute of every match, one to a line'),
    ...EXCERPT_PARAMETERS,
  })
  .refine(
    ({ attr, offset, output }) => attr !== undefined || (offset ?? output) === undefined,
    'takes "offset" and "output" only with "attr"',
  );

export const pageElement = defineTool({
  id: 'page_element',
  description:
    'Count what the target `on` matches, hidden or not, and show the tag, attributes, text and box of the first few. ' +
    'Not for finding controls: page_read does that.',
  parameters,
  pack: 'inspect',
  risk: 'read',
  alsoWrites: true,
  permissions: ['browser', 'files'],
  commands: [
    spell(parameters, 'element TARGET', 'Count and describe what a target matches', {
      ...EXCERPT_LABELS,
      attr: 'NAME',
    }),
  ],

  async execute({ on, attr, ...excerpt }, context) {
    const target = parseTarget(on);
    const present = await presenter(context, excerpt);
    const page = await context.page();
    return page.retry(() => (attr === undefined ? firstFew(page, target) : attribute(page, target, attr, present)));
  },
});

async function firstFew(page: Page, target: Target): Promise<Result> {
  const { all, count, hiddenCount, unread } = await matchesOf(page, target);
  const first = all.toSorted((a, b) => Number(b.visible) - Number(a.visible)).slice(0, MAX_DESCRIBED);
  const elements = await Promise.all(first.map((match) => describe(page, match)));
  const total = count + hiddenCount;
  const heading = plural(total, 'match', 'matches') + (hiddenCount > 0 ? `, ${hiddenCount} hidden` : '');
  const result = resultOfElements(heading, elements);
  if (total > first.length) result.lines.push(`… and ${total - first.length} more; narrow the target, or use --attr`);
  if (unread) result.lines.push(`There may be more, since ${unread}.`);
  return { ...result, data: { ...result.data, count: total, hidden: hiddenCount } };
}

export function resultOfElements(heading: string, elements: ElementDescription[]): Result {
  return {
    exit: 0,
    lines: [heading, ...elements.flatMap(linesOf)],
    data: {
      count: elements.length,
      elements: elements.map((element) => ({ ...element, attributes: Object.fromEntries(element.attributes) })),
    },
  };
}

/** As it is, unless that could break a line or steer a terminal. */
const bare = (text: string) => (/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/u.test(text) ? quote(text) : text);

function linesOf({ line, tag, attributes, text, box, visible, framed }: ElementDescription): string[] {
  const written = attributes.map(([name, value]) => ` ${bare(name)}${value ? `=${quote(value)}` : ''}`).join('');
  const place = `${box.width}×${box.height} at ${box.x},${box.y}${framed ? ' in its frame' : ''}`;
  return [
    line,
    `  <${shorten(bare(tag) + written, MAX_TAG_CHARS)}>`,
    ...(text && !line.includes(quote(text)) ? [`  text ${quote(text)}`] : []),
    `  ${visible ? 'visible' : 'hidden'}${box.width + box.height > 0 ? `, ${place}` : ''}`,
  ];
}

async function attribute(page: Page, target: Target, name: string, present: Present): Promise<Result> {
  const found = await matchesOf(page, target);
  const count = found.count + found.hiddenCount;
  const values = await attributeOf(found, name);
  if (values.length === 0)
    throw new SurefootError('refused', `${quote(name, 60)} is on none of ${plural(count, 'match', 'matches')}`, {
      next: advise`Leave out ${flag('attr')} to see their attributes.`,
    });
  const lines = values.map((value) => `${bare(value)}\n`);
  const result = await present({
    name: 'values.txt',
    unit: 'value',
    length: values.length,
    overflows: lines.reduce((sum, line) => sum + line.length, 0) > MAX_DOCUMENT_CHARS,
    endOfPart: (from) => endOfEntries(from, lines.length, (at) => lines[at] ?? '', MAX_VALUES_CHARS),
    text: (from, to) => lines.slice(from, to).join(''),
    data: (from, to) => ({ values: values.slice(from, to) }),
  });
  return adding(result, count > MAX_MATCHES ? [`read the first ${MAX_MATCHES} of ${count} matches`] : [], { count });
}
