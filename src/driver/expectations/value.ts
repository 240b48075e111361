import { z } from 'zod';
import { parseTarget } from '../../contracts/target.ts';
import { quote, shorten } from '../../text/text.ts';
import { isSameValue } from '../../values/same-value.ts';
import type { Page } from '../tab/page.ts';
import { readOne } from './element.ts';
import { defineExpectation, type Expectation } from './kind.ts';

export const value = defineExpectation({
  key: 'value',
  operands: ['TARGET', 'VALUE'],
  help: "the field holds this, or it is the element's whole text; numbers compare by value",
  schema: z.strictObject({ on: z.string(), is: z.union([z.string(), z.number()]) }),
  create({ on, is }) {
    const target = parseTarget(on);
    const wanted = String(is);
    const expectation: Expectation = {
      expected: `${quote(on, 200)} to hold ${quote(wanted, 200)}`,
      value: shorten(wanted, 200),
      read: (page: Page) =>
        readOne(page, target, async ({ frame: { engine }, node, line }) => {
          const traits = await engine.traits(node);
          const reading = await engine.read(traits.node);
          const isField = traits.opens || reading.value !== undefined;
          const values =
            reading.value || (!traits.opens && isField) ? [reading.value ?? ''] : isField ? reading.shown : [line.name];
          const holds = values.some((actual) => isSameValue(wanted, actual, traits));
          if (!traits.secret) return { holds, actual: quote(values.join(' '), 200) };
          expectation.expected = `${quote(on, 200)} to hold the given secret`;
          expectation.value = undefined;
          return { holds, actual: holds ? 'it does' : 'it holds something else' };
        }),
    };
    return expectation;
  },
});
