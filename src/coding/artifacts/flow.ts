import { z } from 'zod';
import { type CodingContext, defineCodingTool } from '../tool.ts';
import { checkSkill } from './checks/skill.ts';
import { writeDraft } from './draft.ts';
import type { Flow } from './kit.ts';
import { kitOf } from './kits.ts';
import { artifactNameSchema, type Names, namesOf } from './names.ts';
import { skill } from './templates/skill.ts';
import { resultOfReport } from './validate.ts';

export const scaffoldFlow = defineCodingTool({
  name: 'scaffoldFlow',
  description:
    "Write a new part of this repository with its test, in the repository's language and layout, all named after one " +
    'name. It replaces no file, and says how to register the part. For a plugin, use coding_scaffold.',
  parameters: z.strictObject({
    type: z.enum(['cli-command', 'b4-cli-command', 'agent-tool', 'rest-endpoint', 'test-class', 'skill']),
    name: artifactNameSchema.max(32).describe('such as link-check'),
    verify: z.boolean().optional().describe('build the new files and run their tests'),
  }),
  risk: 'act',
  timeoutMs: ({ verify }) => (verify ? 300_000 : 60_000),
  runs: ({ type, name, verify }) =>
    verify && type !== 'skill' ? `the build and the tests of the new ${type} ${name}` : undefined,
  async execute({ type, name, verify }, context) {
    const names = namesOf(name);
    const flow =
      type === 'skill'
        ? skillFlow(names, context)
        : await kitOf(context.workspace).flow(type === 'b4-cli-command' ? 'cli-command' : type, names, context);
    const written = writeDraft(flow, context.workspace);
    if (!verify) return written;
    const { exit, lines, data } = resultOfReport('verify', await flow.verify());
    return { exit, lines: [...lines, ...written.lines], data: { ...written.data, ...data, verified: exit === 0 } };
  },
});

function skillFlow({ kebab, title }: Names, context: CodingContext): Flow {
  const description = `${title}. Use it when the user asks for that by name.`;
  const draft = skill({ name: kebab, description }, context.workspace.has('skills') ? 'skills' : undefined);
  return { ...draft, verify: () => checkSkill(draft.folder, context) };
}
