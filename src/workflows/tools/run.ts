import { z } from 'zod';
import { DEFAULT_TIMEOUT_MS } from '../../contracts/deadline.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { EXIT, exitCodeOf } from '../../contracts/verdicts.ts';
import { outcomeLines, withoutPage } from '../../tools/reply.ts';
import { spell } from '../../tools/spell.ts';
import { defineTool, type Result } from '../../tools/tool.ts';
import { attemptOf, type Taken } from '../attempt.ts';
import { pastDialogs } from '../batch/dialogs.ts';
import { type Finding, lookUp, type Replayed, replay } from '../replay.ts';
import { actionsOf, checkValues, nameSchema, workflowSchema } from '../workflow.ts';
import type { WorkflowHost } from './host.ts';
import { valuesSchema, withParamFlag } from './params.ts';

const RUN_MS = 5 * 60_000;

const listed = z.strictObject({
  name: nameSchema,
  lookup: z.boolean().optional().describe('only ask its lookup whether the row exists'),
});
const parameters = listed.extend({
  params: valuesSchema.optional().describe('a value for each parameter'),
  /** A batch and a ticket bring the workflow along, so that an edit in the meantime changes nothing. */
  workflow: workflowSchema.optional().meta({ unlisted: true }),
  fromStep: z.int().min(1).optional().meta({ unlisted: true }),
  stepMs: z.number().min(100).optional().meta({ unlisted: true }),
});

export const workflowRun = (host: WorkflowHost) =>
  defineTool({
    id: 'workflow_run',
    titleKey: 'tool.workflow_run',
    description:
      'Do a saved workflow with these values; each step gets a verdict. Not again after unknown: ask its lookup.',
    parameters,
    pack: 'workflows',
    risk: 'act',
    permissions: ['browser', 'files'],
    timeoutMs: () => RUN_MS,
    commands: [
      withParamFlag(
        spell(listed, 'workflow run NAME', 'Do a workflow once, and verify each step'),
        "a parameter's value",
      ),
    ],

    async execute(request, given) {
      const context = request.stepMs && !request.fromStep ? pastDialogs(given) : given;
      const { name, params = {}, fromStep = 1, stepMs = DEFAULT_TIMEOUT_MS } = request;
      const workflow = request.workflow ?? (await host(context.env).store.read(name));
      checkValues(workflow, params, { forLookup: request.lookup });
      const resumeAt = (number: number) => ({ ...request, workflow, fromStep: number });
      const isBatch = request.stepMs !== undefined;
      const replaying = { context, stepMs, resumeAt, closesPopups: isBatch && !request.lookup };
      if (request.lookup) return resultOfFinding(await lookUp(workflow, params, replaying));
      const actions = actionsOf(workflow.steps, params).filter(({ number }) => number >= fromStep);
      if (actions.length === 0) throw new SurefootError('usage', `${name} has no step ${fromStep}`);
      return resultOfReplay(await replay(actions, replaying), workflow.steps.length);
    },
  });

function resultOfFinding(finding: Finding): Result {
  const { found, evidence, pause } = finding;
  const headline = found === undefined ? 'the lookup could not tell' : found ? 'found' : 'not found';
  const lines = [headline, ...(pause ? [`! ${pause}`] : []), ...evidence.map((line) => `  ${line}`)];
  return { exit: found ? EXIT.ok : EXIT.failed, lines, data: { finding } };
}

/** Of the steps that went through, only the verdicts: their pages have gone by. */
function resultOfReplay({ taken, pause }: Replayed, total: number): Result {
  const attempt = attemptOf(taken, pause);
  const { number, outcome: last } = taken.at(-1) as Taken;
  const preceding = taken.slice(0, -1).map(({ outcome }) => withoutPage(outcome));
  const exit = exitCodeOf(last) || (pause ? EXIT.failed : EXIT.ok);
  const [verdict = '', ...rest] = outcomeLines(last);
  const said =
    exit === 0
      ? attempt.status === 'unverified'
        ? ['  no expectation proves that it worked']
        : []
      : [`! stopped at step ${number} of ${total}${pause ? `: ${pause}` : ''}`];
  return {
    exit,
    lines: [...preceding.flatMap(outcomeLines), verdict, ...said, ...rest],
    data: { ...last, preceding, step: number, attempt },
  };
}
