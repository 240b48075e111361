import { z } from 'zod';
import { quote, shorten, tidy } from '../../text/text.ts';
import { whyUnreadIn } from '../locator/unread.ts';
import type { Page } from '../tab/page.ts';
import { defineExpectation, type Reading, unsure } from './kind.ts';

const schema = z
  .string()
  .max(2000)
  .refine((text) => tidy(text) !== '', 'must not be empty');

const ON_CANVAS: Reading = {
  ...unsure('not in the text of the page', 'text on a canvas cannot be read, except in a screenshot'),
  unreadable: true,
};

async function readText(page: Page, text: string): Promise<Reading & { unread?: string }> {
  const frames = await page.look();
  const sightings = (await page.ask(frames, ({ engine }) => engine.searchText(text))).map(([, sighting]) => sighting);
  const seen = sightings.filter(({ count }) => count > 0);
  const hint = sightings.find((sighting) => sighting.hint)?.hint;
  const unread = seen.length === 0 && whyUnreadIn(frames);
  if (unread) return { holds: false, actual: `not seen${hint ? ` (${hint})` : ''}, but ${unread}`, unread };
  if (seen.length === 0 && sightings.some(({ mayBePainted }) => mayBePainted)) return ON_CANVAS;
  if (seen.length === 0) return { holds: false, actual: hint ? `not on the page (${hint})` : 'not on the page' };
  return {
    holds: true,
    actual: 'on the page',
    anew: seen.some(({ anew }) => anew),
    passing: seen.every(({ passing }) => passing),
  };
}

export const text = defineExpectation({
  key: 'text',
  operands: ['TEXT'],
  help: 'this text shows on the page, outside fields',
  schema,
  create: (wanted) => ({
    expected: `text ${quote(wanted, 200)}`,
    value: shorten(wanted, 200),
    read: (page) => readText(page, wanted),
  }),
});

export const noText = defineExpectation({
  key: 'noText',
  operands: ['TEXT'],
  help: 'this text does not show',
  schema,
  create: (unwanted) => ({
    expected: `no text ${quote(unwanted, 200)}`,
    value: shorten(unwanted, 200),
    async read(page, before) {
      const { holds, actual, unread, unreadable } = await readText(page, unwanted);
      // A text that has left the document was not painted.
      if (unreadable) return before?.holds === false ? { holds: true, actual: 'not on the page' } : ON_CANVAS;
      return unread ? unsure('not seen', unread) : { holds: !holds, actual };
    },
  }),
});
