import { z } from 'zod';
import { advise, flag } from '../../contracts/advice.ts';
import { messageOf, SurefootError } from '../../contracts/errors.ts';
import type { FilesPort } from '../../contracts/ports.ts';
import { plural, quote } from '../../text/text.ts';
import { spell } from '../../tools/spell.ts';
import { defineTool, type Result } from '../../tools/tool.ts';
import { describeWorkflow } from '../describe.ts';
import { formatWorkflow, MAX_FILE_BYTES, nameOfFile, parseWorkflow, type WorkflowStore } from '../file.ts';
import { assertSignsInAlone } from '../sign-in.ts';
import { nameSchema as name, readValues, sitesOf, type Workflow } from '../workflow.ts';
import type { WorkflowHost } from './host.ts';
import { valuesSchema, withParamFlag } from './params.ts';

const list = z.strictObject({ do: z.literal('list') });
const show = z.strictObject({ do: z.literal('show'), name });
const remove = z.strictObject({ do: z.literal('rm'), name });
const exporting = z.strictObject({
  do: z.literal('export'),
  name,
  output: z.string().optional().describe('a file or a folder'),
  playwright: z.boolean().optional().describe('as a test for @playwright/test'),
  params: valuesSchema.optional().describe("values for that test, in place of the workflow's samples"),
});
const importing = z.strictObject({
  do: z.literal('import'),
  file: z.string().min(1),
  name: name.optional(),
  replace: z.boolean().optional().describe('in place of a workflow of this name'),
});

export const workflowFiles = (host: WorkflowHost) =>
  defineTool({
    id: 'workflow_files',
    description: 'List, show, remove, import or export saved workflows. Not to run one.',
    parameters: z.discriminatedUnion('do', [list, show, remove, importing, exporting]),
    pack: 'workflows',
    risk: 'dangerous',
    permissions: ['machine', 'files'],
    commands: [
      spell(list, 'workflow', 'List the workflows'),
      spell(show, 'workflow show NAME', "Show a workflow's parameters and steps"),
      spell(remove, 'workflow rm NAME', "Remove a workflow; its batch's journal stays"),
      spell(importing, 'workflow import FILE [NAME]', 'Check a workflow file, and keep it'),
      withParamFlag(
        spell(
          exporting.omit({ params: true }),
          'workflow export NAME',
          "Print a workflow's file or a Playwright test of it, or save that",
          { output: 'PATH' },
        ),
        'a value that the test keeps in every run',
      ),
    ],

    async execute(request, { env, files, permit }): Promise<Result> {
      const { store } = host(env);
      switch (request.do) {
        case 'list':
          return listing(store);
        case 'show': {
          const workflow = await store.read(request.name);
          return { exit: 0, lines: describeWorkflow(workflow), data: { workflow } };
        }
        case 'rm':
          await permit({
            action: 'remove workflow',
            danger: { subject: `removing the workflow ${request.name}`, does: 'delete it' },
          });
          await store.remove(request.name);
          return { exit: 0, lines: [`removed ${request.name}`], data: { name: request.name } };
        case 'export': {
          const workflow = await store.read(request.name);
          if (request.playwright) return exportedTest(request, workflow, store, files);
          if (Object.keys(request.params ?? {}).length > 0)
            throw new SurefootError('usage', '--param is for a --playwright test');
          const body = formatWorkflow(workflow);
          if (request.output === undefined) return { exit: 0, lines: [], body, data: { workflow } };
          const path = await files.save(body, `${request.name}.json`, await files.writable(request.output));
          return { exit: 0, lines: [`saved ${path}`], data: { path } };
        }
        case 'import': {
          const workflow = parseWorkflow(await files.readText(request.file, MAX_FILE_BYTES), request.file);
          const chosen = name.safeParse(request.name ?? nameOfFile(request.file)).data;
          if (!chosen)
            throw new SurefootError('usage', "the file's name cannot name a workflow", {
              next: 'Give a NAME after it.',
            });
          if ((await store.names()).includes(chosen) && !request.replace)
            throw new SurefootError('refused', `there is a workflow ${chosen} already`, {
              next: advise`Give another NAME, or ${flag('replace')}.`,
            });
          await permit({
            action: 'import workflow',
            danger: { subject: `importing ${quote(request.file, 120)}`, does: 'add steps that you may run' },
          });
          const path = await store.write(chosen, workflow);
          return { exit: 0, lines: [`saved ${path}`, ...describeWorkflow(workflow)], data: { path, workflow } };
        }
      }
    },
  });

/** A step that the test lacks makes the exit code 1. */
async function exportedTest(
  { name, output, params = {} }: z.infer<typeof exporting>,
  workflow: Workflow,
  store: WorkflowStore,
  files: FilesPort,
): Promise<Result> {
  const { exportTest } = await import('../playwright/index.ts');
  const signIn = workflow.signIn === undefined ? undefined : await store.read(workflow.signIn);
  if (signIn) assertSignsInAlone(workflow.signIn as string, signIn);
  const blanks = Object.fromEntries(Object.keys(workflow.parameters).map((each) => [each, '']));
  const read = readValues(workflow, { ...blanks, ...params }, {});
  const fixed = Object.keys(params);
  const values = Object.fromEntries(fixed.map((each) => [each, read[each] as string]));
  const { source, gaps, warnings } = exportTest(name, workflow, { signIn, values, fixed });
  const exit = gaps.length > 0 ? 1 : 0;
  const notes = [...gaps.map((gap) => `${gap}. The test fails there until you write it`), ...warnings];
  const lines = notes.map((note) => `! ${note}`);
  if (output === undefined) return { exit, lines, body: source, data: { source, gaps, warnings } };
  const path = await files.save(source, `${name}.spec.js`, await files.writable(output));
  return { exit, lines: [`saved ${path}`, ...lines], data: { path, gaps, warnings } };
}

/** A line about each workflow, or why it cannot be read. */
export async function summariesIn(store: WorkflowStore) {
  const summaryOf = async (name: string) => {
    try {
      const workflow = await store.read(name);
      return {
        name,
        steps: workflow.steps.length,
        parameters: Object.keys(workflow.parameters),
        sites: sitesOf(workflow),
        lookup: 'lookup' in workflow,
      };
    } catch (error) {
      return { name, error: messageOf(error) };
    }
  };
  return Promise.all((await store.names()).map(summaryOf));
}

async function listing(store: WorkflowStore): Promise<Result> {
  const workflows = await summariesIn(store);
  const lines = workflows.map(({ name, error, steps = 0, parameters = [], sites = [], lookup }) =>
    error
      ? `${name}: ${error}`
      : `${name}(${parameters.join(', ')}): ${plural(steps, 'step')} on ${sites.join(', ')}${lookup ? ', with a lookup' : ''}`,
  );
  return { exit: 0, lines: lines.length > 0 ? lines : ['no workflow is saved'], data: { workflows } };
}
