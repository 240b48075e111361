import { z } from 'zod';
import { spell } from './spell.ts';
import { defineTool } from './tool.ts';

/** What saving a trace or a video leaves for closing the browser. */
const CLOSING_MS = 2000;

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
    const saved = await context.history.finish(context.deadline.reserving(CLOSING_MS));
    const closedBrowser = await context.stop();
    return {
      exit: Math.max(0, ...saved.map(({ exit }) => exit)),
      lines: [
        closedBrowser ? 'stopped the session and its browser' : 'stopped the session',
        ...saved.flatMap(({ lines }) => lines),
      ],
      data: {
        stopped: true,
        closedBrowser,
        ...(saved.length > 0 && { saved: saved.flatMap(({ data }) => data.path ?? []) }),
      },
    };
  },
});
