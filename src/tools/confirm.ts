import { z } from 'zod';
import { defineTool } from './tool.ts';

export const ticketConfirm = defineTool({
  id: 'ticket_confirm',
  titleKey: 'tool.ticket_confirm',
  description: 'Approve and run an action that was blocked with a ticket. Not unless the user wants that very action.',
  parameters: z.strictObject({ ticket: z.string() }),
  pack: 'core',
  risk: 'dangerous',
  permissions: ['browser'],
  commands: [
    {
      name: 'confirm',
      help: 'Approve and run an action that needed approval',
      operands: ['TICKET'],
      flags: [],
      parameters: ([ticket]) => ({ ticket }),
    },
  ],
  execute: ({ ticket }, context) => context.redeem(ticket),
});
