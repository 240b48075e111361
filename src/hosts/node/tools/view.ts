import { z } from 'zod';
import { advise, flag } from '../../../contracts/advice.ts';
import { SurefootError } from '../../../contracts/errors.ts';
import { EXIT } from '../../../contracts/verdicts.ts';
import type { ViewPort } from '../../../contracts/view.ts';
import { spell } from '../../../tools/spell.ts';
import { defineTool } from '../../../tools/tool.ts';

const PERSON_MS = 10 * 60_000;

const parameters = z.strictObject({
  wait: z.boolean().optional().describe('return when a person has taken over and handed back'),
  port: z.int().min(1).max(65_535).optional().describe('listen here, if there is no view yet'),
});

export const sessionView = defineTool({
  id: 'session_view',
  description:
    'Get the address of a live view, in which the user can take over for a sign-in or a challenge. Not for you to open.',
  parameters,
  pack: 'machine',
  risk: 'dangerous',
  permissions: ['browser'],
  jumpsQueue: true,
  timeoutMs: ({ wait }) => (wait ? PERSON_MS : undefined),
  commands: [spell(parameters, 'view', 'Show the session live in your browser, where you can take over and hand back')],

  async execute({ wait, port = 0 }, context) {
    const danger = { subject: 'a live view', does: 'let whoever has its address work in the browser' };
    await context.permit({ action: 'view', danger, stake: 'bypass' });
    const view = await (context.view?.(port, context.deadline) as Promise<ViewPort>);
    const { address } = view;
    const line = `the live view is at ${address}`;
    if (!wait) return { exit: EXIT.ok, lines: [line], data: { address } };
    context.emit(line);
    if (await view.nextHandBack(context.deadline))
      return { exit: EXIT.ok, lines: ['a person has handed the browser back'], data: { address, handedBack: true } };
    throw new SurefootError('timeout', 'nobody has handed the browser back', {
      next: advise`Wait again, or longer with ${flag('timeout')}.`,
    });
  },
});
