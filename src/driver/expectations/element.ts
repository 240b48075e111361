import { z } from 'zod';
import { parseTarget, type Target } from '../../contracts/target.ts';
import { plural, quote } from '../../text/text.ts';
import { type Found, nameOf, search } from '../locator/locator.ts';
import type { Page } from '../tab/page.ts';
import { defineExpectation, type Reading, unsure } from './kind.ts';

async function readPresence(page: Page, target: Target): Promise<Reading & { unread?: string }> {
  const { visible, count, hiddenCount, unread } = await search(page, target);
  if (count === 0 && unread) return { holds: false, actual: `not seen, but ${unread}`, count, unread };
  const actual =
    count === 1 && visible[0]
      ? `${nameOf(visible[0])} shows`
      : count > 0
        ? `${count} show`
        : hiddenCount > 0
          ? 'hidden'
          : 'not on the page';
  return { holds: count > 0, actual, count };
}

/** Reads the one element that the target means, or says why there is no such one. */
export async function readOne(
  page: Page,
  target: Target,
  read: (found: Found, visible: boolean) => Promise<Reading>,
): Promise<Reading> {
  const { visible, count, hidden, hiddenCount, unread } = await search(page, target);
  const [found] = count > 0 ? visible : hidden;
  if (!found && unread) return unsure('not seen', unread);
  if (!found) return { holds: false, actual: 'not on the page' };
  return (count || hiddenCount) > 1
    ? { holds: false, actual: `${plural(count || hiddenCount, 'element')} match` }
    : read(found, count > 0);
}

export const element = defineExpectation({
  key: 'element',
  operands: ['TARGET'],
  help: 'a matching element shows',
  schema: z.string(),
  create(source) {
    const target = parseTarget(source);
    return {
      expected: `element ${quote(source, 200)}`,
      async read(page, before) {
        const now = await readPresence(page, target);
        return before ? { ...now, anew: (now.count ?? 0) > (before.count ?? 0) } : now;
      },
    };
  },
});

export const noElement = defineExpectation({
  key: 'noElement',
  operands: ['TARGET'],
  help: 'no matching element shows',
  schema: z.string(),
  create(source) {
    const target = parseTarget(source);
    return {
      expected: `no element ${quote(source, 200)}`,
      async read(page) {
        const { holds, actual, unread } = await readPresence(page, target);
        return unread ? unsure('not seen', unread) : { holds: !holds, actual };
      },
    };
  },
});
