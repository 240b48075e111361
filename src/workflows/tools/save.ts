import { z } from 'zod';
import { SurefootError } from '../../contracts/errors.ts';
import { plural, quote } from '../../contracts/text.ts';
import type { Recorded } from '../../tools/browser/action.ts';
import { spell } from '../../tools/spell.ts';
import { defineTool } from '../../tools/tool.ts';
import { describeWorkflow } from '../describe.ts';
import { type Learnt, learn } from '../learn.ts';
import { nameSchema, type Workflow } from '../workflow.ts';
import { valuesSchema, type WorkflowHost, withParamFlag } from './host.ts';

const parameters = z.strictObject({
  name: nameSchema,
  params: valuesSchema.optional().describe('for each parameter, the value that was used'),
  last: z.int().min(1).optional().describe('this many steps; by default those from the last open'),
  from: z.string().optional().describe("a stored chat's last run, by its id or `last`, instead of the session"),
  lookup: z.boolean().optional().describe("as the workflow's lookup, which tells whether a row exists"),
  mayPost: z.boolean().optional().describe("the lookup's search is sent as a POST, and changes nothing"),
  replace: z.boolean().optional().describe('in place of a workflow of this name'),
});

export const workflowSave = (host: WorkflowHost) =>
  defineTool({
    id: 'workflow_save',
    titleKey: 'tool.workflow_save',
    description:
      'Save the actions that went through as a workflow, to do again with other values. Not before they are verified.',
    parameters,
    pack: 'workflows',
    risk: 'act',
    permissions: [],
    commands: [
      withParamFlag(
        spell(
          parameters.omit({ params: true }),
          'workflow save NAME',
          'Save the steps since the last open, to run for other rows',
          { last: 'N', from: 'CHAT' },
        ),
        'the value that you used, which becomes a parameter',
      ),
    ],

    async execute({ name, params = {}, last, from, lookup, mayPost, replace }, context) {
      const { store, recordedIn } = host(context.env);
      const all = from === undefined ? context.recorded : await recordedIn(from);
      const recorded = all.slice(
        last
          ? -last
          : from === undefined
            ? Math.max(
                0,
                all.findLastIndex(({ action }) => action.do === 'open'),
              )
            : 0,
      );
      if (recorded.length === 0) {
        throw new SurefootError(
          'refused',
          `no action has gone through in ${from === undefined ? 'this session' : 'that run'}`,
          {
            next: 'Do one row first, from `surefoot open URL` on.',
          },
        );
      }
      const exists = store.names().includes(name);
      if (exists && !lookup && !replace)
        throw new SurefootError('refused', `there is a workflow ${name} already`, {
          next: 'Take another name, or give --replace.',
        });

      const old = lookup ? store.read(name) : undefined;
      const samples = Object.entries(old?.parameters ?? {}).flatMap(([key, { sample }]) =>
        sample ? [[key, sample]] : [],
      );
      const learnt = learn(recorded, { ...Object.fromEntries(samples), ...params });
      const workflow = old ? withLookup(old, learnt, recorded, mayPost) : workflowOf(learnt, params);
      const danger = exists ? { subject: `saving over the workflow ${name}`, does: 'change what it does' } : undefined;
      await context.permit({ action: 'save workflow', danger });
      const path = store.write(name, workflow);
      const warnings = old ? [] : learnt.warnings;
      return {
        exit: 0,
        lines: [`saved ${path}`, ...warnings.map((warning) => `! ${warning}`), ...describeWorkflow(workflow)],
        data: { path, workflow, warnings },
      };
    },
  });

function workflowOf({ sites, parameters, steps, unused }: Learnt, samples: Record<string, string>): Workflow {
  const [name] = unused;
  if (name === undefined) return { sites, parameters, steps };
  throw new SurefootError(
    'refused',
    `the sample of ${name}, ${quote(samples[name] ?? '', 60)}, is in none of these ${plural(steps.length, 'step')}`,
    {
      details: describeWorkflow({ sites, parameters: {}, steps }).slice(2),
      next: 'Give the value just as you typed it, or take more steps with --last N.',
    },
  );
}

function withLookup(
  workflow: Workflow,
  { steps }: Learnt,
  recorded: Recorded[],
  mayPost: boolean | undefined,
): Workflow {
  if (mayPost || recorded.every(({ effect }) => effect !== 'write')) return { ...workflow, lookup: { steps, mayPost } };
  throw new SurefootError('refused', 'these steps sent a write, and a lookup must only read', {
    details: describeWorkflow({ ...workflow, steps, lookup: undefined }).slice(2),
    next: 'Open the page, search for the row with an expectation, and save that. If the search is a POST, give --may-post.',
  });
}
