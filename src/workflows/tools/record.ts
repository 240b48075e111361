// Records a person's work as a workflow. The recording outlasts the call that starts it.
import { z } from 'zod';
import { advise, command, flag, inShell } from '../../contracts/advice.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import { exitCodeOf } from '../../contracts/verdicts.ts';
import { prepare } from '../../tools/browser/action.ts';
import { resultOfOutcome } from '../../tools/reply.ts';
import { spell } from '../../tools/spell.ts';
import { defineTool, type ToolContext } from '../../tools/tool.ts';
import { showUrl } from '../../values/urls.ts';
import type { Take } from '../recording/take.ts';
import { nameSchema } from '../workflow.ts';
import type { WorkflowHost } from './host.ts';

const MAX_RECORDING_MS = 60 * 60_000;
const START_MS = 30_000;
const FINISH_MS = 40_000;
/** For learning the steps and writing them, once the last write has been waited for. */
const SAVE_MS = 3000;

/** Each session's latest recording. A program may ask for one that the person has ended. */
const takes = new WeakMap<ToolContext['history'], Take>();

const starting = z.strictObject({
  name: nameSchema,
  url: z.string().max(10_000).optional().describe('open this first; by default it starts on the current page'),
  replace: z.boolean().optional().describe('in place of a workflow of this name'),
});

export const workflowRecord = (host: WorkflowHost) =>
  defineTool({
    id: 'workflow_record',
    description:
      'Start watching the user do a task in the browser, to save it as a workflow. Take no action until workflow_finish.',
    parameters: starting,
    pack: 'recording',
    risk: 'dangerous',
    permissions: ['browser'],
    timeoutMs: () => START_MS,
    // The command line's own `workflow record` calls it, and then waits for the person.
    commands: [],

    async execute({ name, url, replace }, context) {
      const { store, onPasswords } = host(context.env);
      const running = takes.get(context.history);
      if (running && !running.isOver) {
        throw new SurefootError('refused', `${running.name} is being recorded already`, {
          next: advise`End that with ${command('workflow finish')}.`,
        });
      }
      if (!replace && (await store.names()).includes(name)) {
        throw new SurefootError('refused', `there is a workflow ${name} already`, {
          cause: 'workflow-taken',
          about: { name },
          next: advise`Take another name, or give ${flag('replace')}.`,
        });
      }
      const opening = url === undefined ? undefined : prepare({ do: 'open', value: url }, context.secrets);
      const subject = `recording ${replace ? 'over ' : ''}the workflow ${name}`;
      await context.permit({ action: 'record', danger: { subject, does: 'keep what a person does in the browser' } });
      const outcome = opening && (await context.act(opening));
      if (outcome && exitCodeOf(outcome) !== 0) return resultOfOutcome(outcome);

      const [session, page] = [await context.session(), await context.page()];
      // The person's writes are their own, and do not pass on the terms of the last action.
      await session.gate.admitScript(page.tab, context.deadline);
      const { Take } = await import('../recording/take.ts');
      const { secrets, history } = context;
      const terms = { name, store, secrets, onPasswords, opened: opening?.plan.opens, limitMs: MAX_RECORDING_MS };
      const take = new Take(page, session.prover, terms);
      takes.set(history, take);
      history.followers.add(take);
      unawaited(take.saved.finally(() => history.followers.delete(take)));
      await take.begin();

      const address = showUrl(page.tab.navigation.url);
      const isShown = page.tabs.browser.visible || page.tab.isCast;
      const unseen = advise`! this browser has no window. Do the task through ${command('view')}, or run ${command('stop')} and record again.`;
      return {
        exit: 0,
        lines: [`recording ${name} on ${address}`, ...(isShown ? [] : [inShell(unseen)])],
        hints: isShown ? [] : [unseen],
        data: { recording: name, url: address, visible: isShown },
      };
    },
  });

const finishing = z.strictObject({
  wait: z.boolean().optional().describe('leave it to the person to end it, by closing the window'),
  discard: z.boolean().optional().describe('save nothing'),
});

export const workflowFinish = defineTool({
  id: 'workflow_finish',
  description: 'End the recording, and save its workflow. Not before the user says that they have done the task.',
  parameters: finishing,
  pack: 'recording',
  risk: 'act',
  permissions: [],
  jumpsQueue: true,
  timeoutMs: ({ wait }) => (wait ? MAX_RECORDING_MS : 0) + FINISH_MS,
  commands: [spell(finishing, 'workflow finish', 'End the recording, and save its workflow')],

  async execute({ wait, discard }, context) {
    const { deadline, emit } = context;
    const take = takes.get(context.history);
    if (!take) {
      throw new SurefootError('refused', 'nothing is being recorded in this session', {
        next: advise`Start with ${command('workflow record NAME')}.`,
      });
    }
    if (take.isOver && discard) {
      throw new SurefootError('refused', `the recording of ${take.name} has ended already`, {
        next: advise`If it was saved, remove it with ${command(`workflow rm ${take.name}`)}.`,
      });
    }
    if (!wait || discard) return take.end(deadline.reserving(SAVE_MS).left, { discards: discard });
    take.listeners.add(emit);
    const goesOn = () =>
      new SurefootError('timeout', `${take.name} is still being recorded`, {
        next: advise`Wait again, or end it with ${command('workflow finish')}.`,
      });
    return deadline.race(take.saved, goesOn).finally(() => take.listeners.delete(emit));
  },
});
