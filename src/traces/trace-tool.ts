import { z } from 'zod';
import { advise, command } from '../contracts/advice.ts';
import { SurefootError } from '../contracts/errors.ts';
import { spell } from '../tools/spell.ts';
import { defineTool } from '../tools/tool.ts';
import { Destination, outputSchema } from './destination.ts';

const save = z.strictObject({ do: z.literal('save'), output: outputSchema });
const start = z.strictObject({ do: z.literal('start'), output: outputSchema });
const stop = z.strictObject({ do: z.literal('stop'), output: outputSchema });

export const sessionTrace = defineTool({
  id: 'session_trace',
  description:
    "Save the session's calls, verdicts and writes as one HTML page for a person. `save` needs no `start`, which begins " +
    'a trace with a picture after each action, until `stop` saves it. Not for you to read.',
  parameters: z.discriminatedUnion('do', [save, start, stop]),
  pack: 'recording',
  risk: 'read',
  alsoWrites: true,
  permissions: ['files'],
  commands: [
    spell(save, 'trace save', "Write the session's calls so far as one HTML page", { output: 'PATH' }),
    spell(start, 'trace start', 'Begin a trace that has a picture after each action', { output: 'PATH' }),
    spell(stop, 'trace stop', 'End that trace, and write it', { output: 'PATH' }),
  ],

  async execute({ do: operation, output }, { history, files, secrets, deadline }) {
    const { saveTrace, Tracing } = await import('./tracing.ts');
    const running = [...history.followers].find((follower) => follower instanceof Tracing);
    if (operation === 'start') {
      if (running)
        throw new SurefootError('refused', 'a trace is running already', {
          next: advise`${command('trace stop')} writes it.`,
        });
      history.followers.add(new Tracing(history, await Destination.at(files, output), secrets));
      return { exit: 0, lines: ['tracing, with a picture after each action'], data: { tracing: true } };
    }
    if (operation === 'save')
      return saveTrace(history, running?.after ?? 0, await Destination.at(files, output), secrets);
    if (!running)
      throw new SurefootError('refused', 'no trace was started', {
        next: advise`${command('trace save')} writes the calls so far, without pictures.`,
      });
    const result = await running.finish(
      deadline,
      output === undefined ? undefined : await Destination.at(files, output),
    );
    history.followers.delete(running);
    return result;
  },
});
