import { z } from 'zod';
import { spell } from './spell.ts';
import { defineTool } from './tool.ts';

const parameters = z.strictObject({});

export const sessionStop = defineTool({
  id: 'session_stop',
  description: 'End the session, and the browser if Surefoot started it. Not between tasks: its tabs are lost with it.',
  parameters,
  pack: 'machine',
  risk: 'act',
  permissions: [],
  jumpsQueue: true,
  commands: [spell(parameters, 'stop', 'End the session, and the browser if Surefoot started it')],

  async execute(_, context) {
    const closedBrowser = await context.stop();
    return {
      exit: 0,
      lines: [closedBrowser ? 'stopped the session and its browser' : 'stopped the session'],
      data: { stopped: true, closedBrowser },
    };
  },
});
