import { z } from 'zod';
import { parseTarget } from '../../contracts/target.ts';
import { quote } from '../../text/text.ts';
import { search } from '../locator/locator.ts';
import { defineExpectation, unsure } from './kind.ts';

export const count = defineExpectation({
  key: 'count',
  operands: ['TARGET', 'N'],
  help: 'N matching elements show; +1 or -1 counts from before the action',
  schema: z.strictObject({
    on: z.string(),
    is: z
      .union([z.number(), z.string()])
      .refine((is) => /^[+-]?\d+$/.test(String(is)), 'must be a count such as 3, or a change such as +1 or -1'),
  }),
  create({ on, is }) {
    const target = parseTarget(on);
    const isChange = /^[+-]/.test(String(is));
    return {
      expected: `count ${is} of ${quote(on, 200)}`,
      async read(page, before) {
        const { count: now, unread } = await search(page, target);
        // What was not read can only add to a count.
        if (unread && (isChange || now <= Number(is))) return { ...unsure(`${now} seen`, unread), count: now };
        if (isChange && before?.unsure) return unsure(`${now} now`, 'the page was not read whole before the action');
        if (!isChange) return { holds: now === Number(is), actual: String(now), count: now };
        const was = before?.count ?? now;
        return { holds: now - was === Number(is), actual: `${was} before, ${now} now`, count: now };
      },
    };
  },
});
