import { z } from 'zod';
import { advise, flag } from '../../contracts/advice.ts';
import { messageOf, SurefootError } from '../../contracts/errors.ts';
import { plural, quote } from '../../text/text.ts';
import { spell } from '../../tools/spell.ts';
import { defineTool, type Result } from '../../tools/tool.ts';
import { describeWorkflow } from '../describe.ts';
import { formatWorkflow, MAX_FILE_BYTES, nameOfFile, parseWorkflow, type WorkflowStore } from '../file.ts';
import { nameSchema as name, sitesOf } from '../workflow.ts';
import type { WorkflowHost } from './host.ts';

const list = z.strictObject({ do: z.literal('list') });
const show = z.strictObject({ do: z.literal('show'), name });
const remove = z.strictObject({ do: z.literal('rm'), name });
const exporting = z.strictObject({
  do: z.literal('export'),
  name,
  output: z.string().optional().describe('a file or a folder'),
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
      spell(exporting, 'workflow export NAME', "Print a workflow's file, or save it", { output: 'PATH' }),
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
