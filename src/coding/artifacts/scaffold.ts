import { z } from 'zod';
import { version } from '../../../package.json';
import { SurefootError } from '../../contracts/errors.ts';
import { quote } from '../../text/text.ts';
import { type CodingContext, defineCodingTool } from '../tool.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { unknownTools } from './checks/skill.ts';
import { type Draft, showDraft, writeDraft } from './draft.ts';
import { PLUGIN_TEMPLATES } from './kit.ts';
import { kitOf } from './kits.ts';
import { artifactNameSchema, identifierSchema, packageSchema, slugSchema } from './names.ts';
import { PURPOSES, pageScript } from './templates/page-script.ts';
import { SCRIPT_TYPES, SHELLS, shellScript } from './templates/shell-script.ts';
import { skill } from './templates/skill.ts';

const VERSION = /^\d+\.\d+\.\d+(-[\dA-Za-z.-]+)?(\+[\dA-Za-z.-]+)?$/;

const sentence = z.string().trim().min(1).max(1024);
const list = (item: z.ZodString, separator: RegExp) =>
  z.union([z.array(item).max(50), z.string().max(4000)]).transform((given) => {
    const items = typeof given === 'string' ? given.split(separator) : given;
    return items.map((each) => each.trim()).filter(Boolean);
  });

const common = { write: z.boolean().optional().describe('write the files; else they are only shown') };

const parameters = z.discriminatedUnion('type', [
  z.strictObject({
    type: z.literal('plugin'),
    template: z
      .enum(PLUGIN_TEMPLATES)
      .default('blank')
      .describe('plugin: one small tool, a widget adapter, or the SEO example'),
    pluginName: slugSchema.describe('plugin'),
    domain: identifierSchema.optional().describe("plugin: the first part of its tool's id"),
    toolMethod: identifierSchema.optional().describe('plugin: the second part'),
    toolDescription: sentence.optional().describe('plugin: an adapter needs none of these three'),
    basePackage: packageSchema.optional().describe('plugin: an npm scope, or a Kotlin package'),
    pdkVersion: z.string().max(64).regex(VERSION, 'must be a version, such as 1.2.3').optional().describe('plugin'),
    ...common,
  }),
  z.strictObject({
    type: z.literal('skill'),
    name: slugSchema,
    description: sentence.describe('skill: what it does, and when to use it'),
    triggers: list(z.string().max(200), /,/).optional().describe('skill: requests that call for it'),
    tools: list(z.string().max(100), /[\s,]/).optional().describe('skill: the ids of the tools that it may use'),
    ...common,
  }),
  z.strictObject({
    type: z.literal('js'),
    name: artifactNameSchema,
    purpose: z.enum(PURPOSES).describe('js'),
    ...common,
  }),
  z.strictObject({
    type: z.literal('script'),
    name: artifactNameSchema.describe('skill, js, script'),
    scriptType: z.enum(SCRIPT_TYPES).describe('script'),
    shell: z.enum(SHELLS).default('bash').describe('script'),
    ...common,
  }),
]);

export const scaffold = defineCodingTool({
  name: 'scaffold',
  description:
    'Start a plugin, a skill, a page script (js) or a shell script from a template that works. It replaces no file. ' +
    'To start from existing code, use coding_scaffoldFromExample.',
  parameters,
  risk: 'act',
  timeoutMs: () => 60_000,
  async execute(request, context) {
    const draft = await draftOf(request, context);
    return request.write ? writeDraft(draft, context.workspace) : showDraft(draft);
  },
});

async function draftOf(request: z.infer<typeof parameters>, context: CodingContext): Promise<Draft> {
  const { workspace } = context;
  switch (request.type) {
    case 'plugin':
      return kitOf(workspace).plugin({ ...request, pdkVersion: request.pdkVersion ?? versionOf(workspace) }, context);
    case 'skill': {
      const [unknown] = await unknownTools(request.tools ?? [], workspace);
      if (unknown) throw new SurefootError('usage', `tools: ${unknown}`);
      return skill(request);
    }
    case 'js':
      return pageScript(request.name, request.purpose);
    case 'script':
      return shellScript(request, workspace);
  }
}

function versionOf(workspace: Workspace): string {
  const found = workspace.has('VERSION') ? workspace.read('VERSION').text.trim() : version;
  if (VERSION.test(found)) return found;
  throw new SurefootError('failed', `VERSION holds ${quote(found, 60)}, which is no version`, {
    next: 'Give pdkVersion.',
  });
}
