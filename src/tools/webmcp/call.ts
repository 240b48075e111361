import { z } from 'zod';
import { parseTarget } from '../../contracts/target.ts';
import { createExpectations } from '../../driver/expectations/index.ts';
import { actionSchema } from '../browser/action.ts';
import { ACTION_FLAGS, demandsOf } from '../browser/action-commands.ts';
import { resultOfOutcome } from '../reply.ts';
import { defineTool } from '../tool.ts';
import { checkInput, readInput } from './input.ts';

const FRAME_HELP = 'the iframe whose tool is meant, if several have the name';

const parameters = actionSchema.pick({ expect: true, lookAt: true, dryRun: true }).extend({
  name: z.string().min(1).max(200),
  input: z
    .union([z.string(), z.record(z.string(), z.unknown())])
    .optional()
    .describe('a JSON object'),
  frame: z.string().max(10_000).optional().describe(FRAME_HELP),
});

export const webmcpCall = defineTool({
  id: 'webmcp_call',
  description:
    "Call one of the page's WebMCP tools, and get a verdict with evidence, as for a click. What the tool answers is " +
    "the page's word and proves nothing: expect the saved record.",
  parameters,
  pack: 'webmcp',
  risk: 'act',
  permissions: ['browser'],
  commands: [
    {
      name: 'webmcp call',
      help: "Call one of the page's tools, with its input as JSON, or - for stdin",
      operands: ['NAME', '[JSON]'],
      readsStdin: true,
      flags: [{ name: 'frame', operands: ['TARGET'], help: FRAME_HELP }, ...ACTION_FLAGS],
      parameters: ([name, input], flags) => ({
        name,
        input,
        frame: flags.frame?.[0]?.[0],
        dryRun: flags['dry-run'] && true,
        ...demandsOf(flags),
      }),
    },
  ],

  async execute({ name, input: given, frame, expect, lookAt, dryRun }, context) {
    const input = readInput(given);
    const { toolCall } = await import('../../driver/webmcp/call.ts');
    const outcome = await context.act({
      name: 'webmcp call',
      plan: toolCall({
        name,
        input,
        frame: frame === undefined ? undefined : parseTarget(frame),
        check: (tool) => checkInput(input, tool),
      }),
      expectations: createExpectations(expect),
      demands: { stored: expect?.stored as boolean | undefined, lookAt, dryRun },
    });
    return resultOfOutcome(outcome);
  },
});
