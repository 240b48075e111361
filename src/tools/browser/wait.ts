import { z } from 'zod';
import { advise, command, flag } from '../../contracts/advice.ts';
import { parseTarget } from '../../contracts/target.ts';
import { createExpectations } from '../../driver/expectations/index.ts';
import { type Search, search } from '../../driver/locator/locator.ts';
import { NotYet, type Page } from '../../driver/tab/page.ts';
import { quote } from '../../text/text.ts';
import { spell } from '../spell.ts';
import { defineTool } from '../tool.ts';

const NEXT = advise`Give it longer with ${flag('timeout')}, or run ${command('snapshot')}.`;

/** For each state: whether a search shows it, and the words for when it does and does not. */
const STATES = {
  visible: ({ count, hiddenCount }) =>
    count > 0 ? { reached: 'shows' } : { short: hiddenCount > 0 ? 'is still hidden' : 'has not appeared' },
  hidden: ({ count, hiddenCount }) =>
    count === 0
      ? { reached: hiddenCount > 0 ? 'is hidden' : 'is hidden: nothing matches it' }
      : { short: 'still shows' },
  gone: ({ count }) => (count === 0 ? { reached: 'is gone' } : { short: 'still shows' }),
  present: ({ count, hiddenCount }) =>
    count + hiddenCount > 0
      ? { reached: count > 0 ? 'shows' : 'is present, and hidden' }
      : { short: 'has not appeared' },
  absent: ({ count, hiddenCount }) =>
    count + hiddenCount === 0
      ? { reached: 'is absent' }
      : { short: count > 0 ? 'still shows' : 'is still present, and hidden' },
} satisfies Record<string, (search: Search) => { reached: string } | { short: string }>;

type State = keyof typeof STATES;

const state = (help: string) => z.boolean().optional().describe(help);
const parameters = z.strictObject({
  on: z.string().optional(),
  text: z.string().trim().min(1).max(2000).optional().describe('until this text shows'),
  url: z.string().min(1).max(2000).optional().describe('until the URL contains this; * stands for anything'),
  visible: state('until the target shows (the default)').meta({ unlisted: true }),
  hidden: state('until the target or text no longer shows'),
  gone: state('the same as --hidden').meta({ unlisted: true }),
  present: state('until the target is in the document, shown or not'),
  absent: state('until the target has left the document'),
});

const statesIn = (request: z.infer<typeof parameters>) =>
  (Object.keys(STATES) as State[]).filter((key) => request[key]);

export const pageWait = defineTool({
  id: 'page_wait',
  description:
    'Wait for an element, a text or a URL. Not for the result of an action: give that action an expectation.',
  parameters: parameters
    .refine(({ on, text, url }) => (on ?? text ?? url) !== undefined, 'needs a target, a text or a URL to wait for')
    .refine(
      (request) => (request.on ?? request.text) || statesIn(request).length === 0,
      'needs a target for that state',
    )
    .refine((request) => statesIn(request).length < 2, 'takes only one of visible, hidden, present and absent'),
  pack: 'core',
  risk: 'read',
  permissions: ['browser'],
  commands: [
    spell(parameters, 'wait [TARGET]', 'Wait for an element, a text or a URL', { on: 'TARGET', url: 'PATTERN' }),
  ],

  async execute(request, context) {
    const { on, text, url } = request;
    const [state = 'visible'] = statesIn(request);
    const isLeaving = on === undefined && !/visible|present/.test(state);
    const expectations = createExpectations({ url, [isLeaving ? 'noText' : 'text']: text });
    const target = on === undefined ? undefined : parseTarget(on);
    const page = await context.page();

    const attempt = async () => {
      const lines = [];
      for (const expectation of expectations) {
        const { holds, actual } = await expectation.read(page);
        if (!holds) throw new NotYet(`waited for ${expectation.expected}: ${actual}`, { next: NEXT });
        lines.push(`${expectation.expected}: ${actual}`);
      }
      if (!target) return { exit: 0, lines, data: { held: lines } };
      const { words, ...data } = reach(page, state, await search(page, target), quote(target.source, 120));
      return { exit: 0, lines: [words, ...data.found, ...lines], data };
    };
    return page.retry(attempt, { patient: true });
  },
});

function reach(page: Page, state: State, result: Search, name: string) {
  if (result.stale && /visible|present/.test(state)) throw result.stale;
  const found = result.visible.map(({ frame, line }) => page.format(frame, line));
  const standing = STATES[state](result);
  if ('short' in standing) throw new NotYet(`${name} ${standing.short}`, { details: found, next: NEXT });
  if (result.unread && !/visible|present/.test(state))
    throw new NotYet(`${name} was not seen, but ${result.unread}`, { next: NEXT });
  return { words: `${name} ${standing.reached}`, count: result.count, found };
}
