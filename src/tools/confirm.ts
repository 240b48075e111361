import { z } from 'zod';
import { spell } from './spell.ts';
import { defineTool } from './tool.ts';

const parameters = z.strictObject({ ticket: z.string() });

export const ticketConfirm = defineTool({
  id: 'ticket_confirm',
  description: 'Approve and run an action that was blocked with a ticket. Not unless the user wants that very action.',
  parameters,
  pack: 'core',
  risk: 'dangerous',
  permissions: ['browser'],
  commands: [
    {
      ...spell(parameters, 'confirm TICKET', 'Approve and run an action that needed approval'),
      // The command line reads this itself. It is no parameter, so that no model can give it.
      flags: [{ name: 'remember', operands: [], help: 'approve this control for this record from now on' }],
    },
  ],
  execute: ({ ticket }, context) => context.redeem(ticket),
});
