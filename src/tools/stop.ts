import { z } from 'zod';
import { defineTool } from './tool.ts';

export const sessionStop = defineTool({
  id: 'session_stop',
  titleKey: 'tool.session_stop',
  description: 'End the session, and the browser if Surefoot started it. Not between tasks: sign-ins are lost with it.',
  parameters: z.strictObject({}),
  pack: 'machine',
  risk: 'act',
  permissions: [],
  jumpsQueue: true,
  commands: [
    {
      name: 'stop',
      help: 'End the session, and the browser if Surefoot started it',
      operands: [],
      flags: [],
      parameters: () => ({}),
    },
  ],

  async execute(_, context) {
    const closedBrowser = await context.stop();
    return {
      exit: 0,
      lines: [closedBrowser ? 'stopped the session and its browser' : 'stopped the session'],
      data: { stopped: true, closedBrowser },
    };
  },
});
