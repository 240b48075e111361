// A plugin's tools, as tools of the registry.

import { TICKET_LIFE_MS } from '../contracts/deadline.ts';
import { messageOf } from '../contracts/errors.ts';
import type { Outcome } from '../contracts/verdicts.ts';
import { assertOpen } from '../driver/locator/locator.ts';
import { evaluateIsolated } from '../driver/reading/isolated.ts';
import { quote } from '../text/text.ts';
import { splitTimeout } from '../tools/for-models.ts';
import { resultOfError } from '../tools/reply.ts';
import type { Result, Tool, ToolContext } from '../tools/tool.ts';
import { afterActions, resultOfAnswer } from './answer.ts';
import { compileParameters } from './description.ts';
import type { ThreadRequest } from './messages.ts';
import type { InstalledPlugin, Store } from './store.ts';
import type { WorkerTask } from './worker.ts';

/** Time that is held back for the plugin to answer in, after a read has timed out. */
const SPARE_MS = 300;
/** How long a tool stays paused. One of its calls may need several approvals in a row. */
const MAX_WAIT_MS = 4 * TICKET_LIFE_MS;

export function pluginTools(plugin: InstalledPlugin, store: Store): Tool[] {
  return plugin.mounts.tools.map(({ id, description, parameters, risk, timeoutMs }, at) => ({
    id,
    description,
    parameters: compileParameters(parameters),
    pack: 'core',
    risk,
    permissions: ['browser'],
    timeoutMs: () => timeoutMs,
    commands: [],

    async execute(input, context) {
      const subject = `the tool ${id} of the plugin ${plugin.manifest.name}`;
      const details = [`with ${quote(JSON.stringify(input), 4000)}`];
      const danger = { subject, does: 'do what it calls dangerous', details };
      if (risk !== 'read') await context.permit({ action: id, ...(risk === 'dangerous' && { danger }) });
      const worker = await store.workerOf(plugin, context.deadline);
      return carryOn(id, worker.start({ do: 'run', at, input }), context, []);
    },
  }));
}

/**
 * Serves a run until it ends, or one of its calls needs approval. It then stays where it is, and the confirmation
 * carries it on from there, so that no earlier step is done again.
 */
async function carryOn(id: string, task: WorkerTask, context: ToolContext, outcomes: Outcome[]): Promise<Result> {
  let result: Result;
  try {
    let turn = await task.next(context.deadline);
    for (; 'ask' in turn; turn = await task.next(context.deadline)) {
      const { ask, answer } = turn;
      if (ask.for !== 'call') {
        await readPage(ask, context).then(
          (value) => answer({ value }),
          (error) => answer({ error: messageOf(error) }),
        );
        continue;
      }
      let expiry: NodeJS.Timeout | undefined;
      const resume = (reply: Result, later: ToolContext) => {
        clearTimeout(expiry);
        answer({ value: reply });
        return carryOn(id, task, later, verdictsIn(reply));
      };
      const reply = await context.call({ tool: String(ask.tool), ...splitTimeout(ask.input) }, resume);
      if (reply.data.ticket) {
        expiry = setTimeout(task.end, MAX_WAIT_MS).unref();
        return afterActions(outcomes, reply);
      }
      outcomes.push(...verdictsIn(reply));
      answer({ value: reply });
    }
    result = resultOfAnswer(id, turn.value);
  } catch (error) {
    result = resultOfError(error);
  }
  task.end();
  return afterActions(outcomes, result);
}

/** The verdicts in a result, without the value or the error that another plugin's tool may have added. */
function verdictsIn({ data: { preceding = [], value, error, ...last } }: Result): Outcome[] {
  return [preceding, 'verdict' in last ? last : []].flat() as Outcome[];
}

export async function readPage(request: ThreadRequest, context: ToolContext): Promise<unknown> {
  if (request.for !== 'read') return undefined;
  const page = (await context.page()).within(context.deadline.reserving(SPARE_MS).left);
  assertOpen(page);
  return page.retry(() => evaluateIsolated(page, request.source, request.args));
}
