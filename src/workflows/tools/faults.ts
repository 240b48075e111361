import { z } from 'zod';
import { spell } from '../../tools/spell.ts';
import { defineTool } from '../../tools/tool.ts';
import { FAULT_NAMES } from '../faults/kinds.ts';
import { nameSchema } from '../workflow.ts';
import type { WorkflowHost } from './host.ts';
import { valuesSchema, withParamFlag } from './params.ts';

const FAULTS_MS = 60 * 60_000;

const listed = z.strictObject({
  name: nameSchema,
  fault: z
    .array(z.enum(FAULT_NAMES))
    .optional()
    .describe(`only this one of ${FAULT_NAMES.join(', ')}`),
  step: z.int().min(1).optional().describe('only the write of this step'),
  report: z.string().min(1).optional().describe('where the report goes, less .html and .xml (default: NAME.faults)'),
  playwright: z.boolean().optional().describe('beside the report, write a failing Playwright test for each finding'),
});
const parameters = listed.extend({ params: valuesSchema.optional().describe('values that are not to be varied') });

export type FaultsRequest = z.infer<typeof parameters>;

export const workflowFaults = (host: WorkflowHost) =>
  defineTool({
    id: 'workflow_faults',
    description:
      'Replay a workflow with each write broken in several ways, and find where the page misleads its user. It makes records: not on a live site.',
    parameters,
    pack: 'testing',
    risk: 'dangerous',
    permissions: ['browser', 'files'],
    timeoutMs: () => FAULTS_MS,
    commands: [
      withParamFlag(
        spell(listed, 'workflow faults NAME', "Break a workflow's writes, and find where the page misleads its user", {
          step: 'N',
          report: 'PATH',
        }),
        'a value that is not to be varied',
      ),
    ],
    execute: async (request, context) =>
      (await import('../faults/faults.ts')).testUnderFaults(request, host(context.env).store, context),
  });
