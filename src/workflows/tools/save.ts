import { z } from 'zod';
import { advise, command, flag } from '../../contracts/advice.ts';
import { type ErrorDetails, SurefootError } from '../../contracts/errors.ts';
import { plural, quote } from '../../text/text.ts';
import type { Recorded } from '../../tools/browser/action.ts';
import { spell } from '../../tools/spell.ts';
import { defineTool } from '../../tools/tool.ts';
import { describeSteps, describeWorkflow } from '../describe.ts';
import { type Caution, storePassword, warningOf } from '../learning/cautions.ts';
import { learn, parametersOf, readsOnly, sitesIn } from '../learning/learn.ts';
import { samplesAsRecorded } from '../learning/secrets.ts';
import { aboutProof, aboutSamples, aboutSteps } from '../learning/warnings.ts';
import { assertSignsInAlone } from '../sign-in.ts';
import { placeholdersOf } from '../step.ts';
import type { Values } from '../template.ts';
import { asksForRow, nameSchema, type Workflow } from '../workflow.ts';
import type { WorkflowHost } from './host.ts';
import { valuesSchema, withParamFlag } from './params.ts';

const parameters = z.strictObject({
  name: nameSchema,
  params: valuesSchema.optional().describe('for each parameter, the value that was used'),
  last: z.int().min(1).optional().describe('this many steps; by default those from the last open'),
  from: z.string().optional().describe("a stored chat's last task, by its id or `last`, instead of the session"),
  lookup: z.boolean().optional().describe("as the workflow's lookup, which tells whether a row exists"),
  mayPost: z.boolean().optional().describe("the lookup's search is sent as a POST, and changes nothing"),
  signIn: nameSchema.optional().describe('a saved workflow to run when the site asks to sign in'),
  replace: z.boolean().optional().describe('in place of a workflow of this name'),
});

interface Saved {
  workflow: Workflow;
  cautions: Caution[];
}

export const workflowSave = (host: WorkflowHost) =>
  defineTool({
    id: 'workflow_save',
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
          { last: 'N', from: 'CHAT', signIn: 'WORKFLOW' },
        ),
        'the value that you used, which becomes a parameter',
      ),
    ],

    async execute({ name, params = {}, last, from, lookup, mayPost, signIn, replace }, context) {
      if (mayPost && !lookup) throw new SurefootError('usage', '--may-post is for a --lookup');
      const { store, recordedIn } = host(context.env);
      const exists = (await store.names()).includes(name);
      const keepsSteps = exists && !lookup && !replace;
      if (keepsSteps && (!signIn || Object.keys(params).length > 0))
        throw refusal(`there is a workflow ${name} already`, {
          cause: 'workflow-taken',
          about: { name },
          next: advise`Take another name, or give ${flag('replace')}.`,
        });
      if (signIn) assertSignsInAlone(signIn, await store.read(signIn));

      const samples = samplesAsRecorded(params, context.secrets);
      const sent = async () =>
        from === undefined
          ? withSuccess(latest(context.recorded, last), 'this session')
          : withSuccess(latest(await recordedIn(from), last ?? Infinity), 'that run');
      const { workflow, cautions } = keepsSteps
        ? { workflow: await store.read(name), cautions: [] }
        : lookup
          ? withLookup(await store.read(name), await sent(), samples, mayPost)
          : workflowOf(await sent(), samples);
      if (signIn) workflow.signIn = signIn;

      const danger = exists ? { subject: `saving over the workflow ${name}`, does: 'change what it does' } : undefined;
      await context.permit({ action: 'save workflow', danger });
      const path = await store.write(name, workflow);
      const warnings = cautions.map(warningOf);
      return {
        exit: 0,
        lines: [`saved ${path}`, ...warnings.map((warning) => `! ${warning}`), ...describeWorkflow(workflow)],
        hints: [storePassword()],
        data: { path, workflow, warnings, cautions },
      };
    },
  });

const refusal = (why: string, details: ErrorDetails) => new SurefootError('refused', why, details);
const wentThrough = ({ failed }: Recorded) => !failed;

/** The actions since the last `open`, or the last `count` that went through, with any that failed between them. */
function latest(all: readonly Recorded[], count: number | undefined): Recorded[] {
  const first = count ? all.filter(wentThrough).at(-count) : all.findLast(({ action }) => action.do === 'open');
  return all.slice(first ? all.indexOf(first) : 0);
}

function withSuccess(sent: Recorded[], where: string): Recorded[] {
  if (sent.some(wentThrough)) return sent;
  throw refusal(`no action has gone through in ${where}`, {
    cause: 'nothing-to-save',
    next: advise`Do one row first, from ${command('open URL')} on.`,
  });
}

function workflowOf(sent: Recorded[], samples: Values): Saved {
  const learnedSteps = learn(sent.filter(wentThrough), samples);
  const steps = learnedSteps.map(({ step }) => step);
  const used = steps.flatMap(placeholdersOf).map(({ name }) => name);
  const unused = Object.keys(samples).find((name) => !used.includes(name));
  // The sample is not quoted, since it may be a password.
  if (unused) {
    throw refusal(`the sample of ${unused} is in none of these ${plural(steps.length, 'step')}`, {
      cause: 'sample-unused',
      about: { name: unused },
      next: advise`Give the value just as you typed it, or take more steps with ${flag('last')} N. A password cannot be a parameter.`,
      details: describeSteps(steps),
    });
  }
  const onlyReads = readsOnly(learnedSteps) || undefined;
  return {
    workflow: { sites: sitesIn(learnedSteps), parameters: parametersOf(samples, learnedSteps), onlyReads, steps },
    cautions: [
      ...aboutSteps(learnedSteps, sent),
      ...aboutSamples(learnedSteps, samples),
      ...aboutProof(learnedSteps, samples),
    ],
  };
}

/** The samples are the workflow's own, unless others are given. */
function withLookup(workflow: Workflow, sent: Recorded[], given: Values, mayPost: boolean | undefined): Saved {
  const stray = Object.keys(given).find((name) => !Object.hasOwn(workflow.parameters, name));
  if (stray) throw new SurefootError('usage', `the workflow has no parameter ${quote(stray, 60)}`);
  const own = Object.entries(workflow.parameters).flatMap(([name, { type, sample }]) =>
    sample && type !== 'boolean' && type !== 'list' ? [[name, sample]] : [],
  );
  const learnedSteps = learn(sent.filter(wentThrough), { ...Object.fromEntries(own), ...given });
  const steps = learnedSteps.map(({ step: { sample, ...step } }) => step);

  const advice = 'Open the page, search for the sample row with an expectation for its record, and save that.';
  if (!mayPost && learnedSteps.some(({ recorded }) => recorded.effect === 'write')) {
    const next = advise`${advice} If the search is a POST, give ${flag('may-post')}.`;
    throw refusal('these steps sent a write, and a lookup must only read', {
      cause: 'lookup-writes',
      next,
      details: describeSteps(steps),
    });
  }
  if (!asksForRow(steps))
    throw refusal('the last step has no expectation that holds a sample', {
      cause: 'lookup-proves-nothing',
      next: advice,
      details: describeSteps(steps),
    });
  return { workflow: { ...workflow, lookup: { steps, mayPost } }, cautions: aboutSteps(learnedSteps, sent) };
}
