import { z } from 'zod';
import { advise, command } from '../../contracts/advice.ts';
import { SurefootError } from '../../contracts/errors.ts';
import type { StudioPort } from '../../contracts/film.ts';
import { spell } from '../../tools/spell.ts';
import { defineTool } from '../../tools/tool.ts';
import { Destination, outputSchema } from '../destination.ts';

/** It starts a second browser, or waits for that one to catch up. */
const TIMEOUT_MS = 45_000;

const start = z.strictObject({ do: z.literal('start'), output: outputSchema });
const stop = z.strictObject({ do: z.literal('stop'), output: outputSchema });

export const sessionVideo = defineTool({
  id: 'session_video',
  description:
    'Record the session as a WebM video for a person, with the pointer and each verdict, from `start` until `stop` saves it. ' +
    'Not for you to watch.',
  parameters: z.discriminatedUnion('do', [start, stop]),
  pack: 'recording',
  risk: 'read',
  alsoWrites: true,
  permissions: ['browser', 'files'],
  timeoutMs: () => TIMEOUT_MS,
  commands: [
    spell(start, 'video start', 'Begin a video that shows the pointer and each verdict', { output: 'PATH' }),
    spell(stop, 'video stop', 'End the video, and write it as WebM', { output: 'PATH' }),
  ],

  async execute({ do: operation, output }, context) {
    const { history, files, secrets, deadline } = context;
    const { Filming } = await import('./filming.ts');
    const running = [...history.followers].find((follower) => follower instanceof Filming);
    if (operation === 'stop') {
      if (!running)
        throw new SurefootError('refused', 'no video is being recorded', {
          next: advise`${command('video start')} begins one.`,
        });
      const destination = output === undefined ? undefined : await Destination.at(files, output);
      history.followers.delete(running);
      return running.finish(deadline, destination);
    }
    if (running)
      throw new SurefootError('refused', 'a video is being recorded already', {
        next: advise`${command('video stop')} writes it.`,
      });
    const destination = await Destination.at(files, output);
    const session = await context.session();
    await session.watch(deadline);
    const studio = await (context.studio?.(deadline) as Promise<StudioPort>);
    history.followers.add(await Filming.start(studio, destination, { session, secrets, deadline, lane: 0 }));
    return { exit: 0, lines: ['recording a video'], data: { recording: true } };
  },
});
