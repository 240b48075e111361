import { SurefootError, usageError } from '../../contracts/errors.ts';
import { escapeRegExp, quote } from '../../text/text.ts';
import { assertOpen, type Found, nameOf } from '../locator/locator.ts';
import type { Actor } from '../pipeline/actor.ts';
import { NotYet } from '../tab/page.ts';
import { isField } from '../verdict/outcomes.ts';
import { Field } from '../widgets/field.ts';
import type { ActionKind } from './kind.ts';

const NAME = /^[\p{L}_][\p{L}\d _-]{0,63}$/u;
/** About the most that a spreadsheet's cell can hold. */
const MAX_CHARS = 32_000;

export const read: ActionKind = {
  name: 'read',
  help: "Take an element's text, a field's value or the page's address under a name, for a workflow's report",
  operands: ['NAME', '[TARGET]'],
  operandFlag: { name: 'part', operand: 'PATTERN', help: "only what stands at the *, as in 'Order #*'" },
  switches: { address: 'where the link leads' },
  plan({ optionalOn: on, values: [name = '', pattern], switches: { address } }) {
    if (!NAME.test(name))
      throw usageError(`${quote(name, 60)} cannot name a value`, 'Give the name first, as in: read number TARGET');
    const part = pattern === undefined ? undefined : partPattern(pattern);
    return {
      looks: true,
      async resolve(actor) {
        const { page } = actor;
        assertOpen(page);
        const { url } = page.tab.navigation;
        page.tabs.fence.check(url);
        const found = on && (await actor.locate(on));
        const source = found ? nameOf(found) : 'the address';
        const whole = found ? await (address ? addressOf : contentOf)(actor, found) : url;
        const value = part ? part.exec(whole)?.[1] : whole;
        if (value === undefined)
          throw new NotYet(`${source} has no part like ${quote(pattern ?? '', 80)}`, {
            details: [`it is ${quote(whole, 200)}`],
            next: 'Give the text that stands around the value, with * for the value.',
          });
        if (whole.length > MAX_CHARS)
          throw new SurefootError('refused', `${source} has more than ${MAX_CHARS} characters`, {
            next: 'Target a smaller element.',
          });
        const readBack = { expected: 'a value', read: async () => ({ holds: true, actual: 'a value' }) };
        return {
          summary: `read ${source}`,
          found,
          progress: { facts: [{ kind: 'value-read', name, value }], readBack, readsBackOnce: true },
        };
      },
    };
  },
};

/** A star takes as little as it can, within a line. At either end of the pattern it takes one word. */
function partPattern(pattern: string): RegExp {
  const [before = '', after, ...more] = pattern.split('*');
  if (after === undefined || more.length > 0)
    throw usageError(`${quote(pattern, 60)} must have one *`, "Put it where the value stands, as in 'Order #*'.");
  const value = before && after ? '.{1,2000}?' : String.raw`[^\s/?&#]{0,2000}[^\s/?&#.,;:!]`;
  return new RegExp(`${escapeRegExp(before)}(${value})${escapeRegExp(after)}`);
}

async function contentOf(actor: Actor, found: Found): Promise<string> {
  if (!isField(found.line.role)) return (await found.frame.engine.details(found.node, 2 * MAX_CHARS)).text;
  const field = await Field.of(actor, found);
  if (field.traits.secret || field.traits.storedSecret) field.refuse('holds a secret', 'It cannot be read.');
  const { checked, chosen, value, shown } = await field.read();
  if (checked !== undefined) return checked === true ? 'yes' : 'no';
  return chosen?.join(', ') ?? (field.traits.opens ? value || shown.join(', ') : (value ?? shown.join('\n')));
}

async function addressOf(_: Actor, found: Found): Promise<string> {
  const { engine } = found.frame;
  const [[href], { url }] = await Promise.all([engine.attribute([found.node], 'href'), engine.about()]);
  if (href !== undefined && URL.canParse(href, url)) return new URL(href, url).href;
  throw new SurefootError('refused', `${nameOf(found)} is no link`, { next: 'Target the link itself.' });
}
