import { z } from 'zod';
import { parseTarget } from '../../contracts/target.ts';
import { quote } from '../../text/text.ts';
import { readOne } from './element.ts';
import { defineExpectation } from './kind.ts';

/** Each state, and the word for its absence. */
const OPPOSITES = {
  visible: 'hidden',
  checked: 'unchecked',
  disabled: 'enabled',
  selected: 'unselected',
  expanded: 'collapsed',
  pressed: 'unpressed',
  readonly: 'editable',
  invalid: 'valid',
  focused: 'unfocused',
} as const;

const PAIRS = Object.entries(OPPOSITES);

export const state = defineExpectation({
  key: 'state',
  operands: ['TARGET', 'STATE'],
  help: 'the element is checked, unchecked, enabled, disabled, expanded, selected, focused, …',
  schema: z.strictObject({ on: z.string(), is: z.enum(PAIRS.flat()) }),
  create({ on, is }) {
    const target = parseTarget(on);
    const [present, absent] = PAIRS.find((pair) => pair.includes(is)) as [string, string];
    return {
      expected: `${quote(on, 200)} to be ${is}`,
      read: (page) =>
        readOne(page, target, async ({ frame: { engine }, node }, visible) => {
          const traits = await engine.traits(node);
          const own = [
            ...((await engine.describe(node))?.states ?? []),
            ...((await engine.describe(traits.node))?.states ?? []),
          ];
          const focused = (await engine.focused())?.node;
          if (visible) own.push('visible');
          if (focused === node || focused === traits.node) own.push('focused');
          const actual = own.includes(present)
            ? present
            : present === 'checked' && own.includes('mixed')
              ? 'mixed'
              : absent;
          return { holds: actual === is, actual };
        }),
    };
  },
});
