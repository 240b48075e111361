import { z } from 'zod';
import { SurefootError } from '../../contracts/errors.ts';
import type { Result } from '../../tools/tool.ts';
import { resultOfFindings } from '../findings.ts';
import { consistency } from '../repository/consistency.ts';
import { type CodingContext, defineCodingTool, pathSchema, showPath } from '../tool.ts';
import { checkPageScript } from './checks/page-script.ts';
import { checkShellScript, isPowerShell } from './checks/shell-script.ts';
import { checkSkill } from './checks/skill.ts';
import type { CheckReport } from './kit.ts';
import { kitOf } from './kits.ts';

/** `path` exists, and is given from the workspace's root. */
type Check = (path: string, context: CodingContext) => Promise<CheckReport> | CheckReport;

const CHECKS = {
  plugin(path, context) {
    const folder = path.replace(/(^|\/)(plugin\.json|package\.json|pom\.xml)$/, '') || '.';
    context.workspace.find(folder, 'folder');
    return kitOf(context.workspace, folder).checkPlugin(folder, context);
  },
  skill: checkSkill,
  js: checkPageScript,
  script: checkShellScript,
  async 'repo-consistency'(path, context) {
    if (path !== '.') throw new SurefootError('usage', 'repo-consistency takes no path: it checks the whole workspace');
    return { findings: await consistency(context) };
  },
} satisfies Record<string, Check>;

export const validate = defineCodingTool({
  name: 'validate',
  description:
    'Check a plugin or a skill (its folder), a page script (js), a shell script, or that the versions and modules of ' +
    'the repository agree. Not for type errors: that is coding_build.',
  parameters: z.strictObject({
    type: z.enum(Object.keys(CHECKS) as (keyof typeof CHECKS)[]),
    path: pathSchema.optional().describe('by default, the workspace'),
  }),
  risk: 'read',
  timeoutMs: () => 60_000,
  runs({ type, path = '.' }) {
    if (type === 'script' && isPowerShell(path)) return `PowerShell's parser, on ${path}`;
    return type === 'plugin' ? `the entry of the plugin in ${path}` : undefined;
  },
  async execute({ type, path: given }, context) {
    if (given === undefined && (type === 'js' || type === 'script'))
      throw new SurefootError('usage', 'path: is missing', { next: 'Name the script.' });
    const path = context.workspace.gate.show(context.workspace.find(given ?? '.'));
    return resultOfReport(`${type} ${showPath(path)}`, await CHECKS[type](path, context));
  },
});

export function resultOfReport(subject: string, { findings, notes = [] }: CheckReport): Result {
  const result = resultOfFindings(subject, findings, { notes });
  return { ...result, lines: [...result.lines, ...notes] };
}
