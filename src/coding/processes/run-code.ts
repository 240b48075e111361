import { transform } from 'sucrase';
import { z } from 'zod';
import { messageOf, SurefootError } from '../../contracts/errors.ts';
import { quote } from '../../text/text.ts';
import { defineCodingTool } from '../tool.ts';
import { resultOfRun, runSandboxed } from './run.ts';
import { scriptSchema, secondsSchema, toolTimeoutMs } from './shell.ts';

/** Runs code as an ES module that also has `require`. That is defined on the first line, to keep line numbers. */
const byNode = (code: string) => [
  process.execPath,
  '--input-type=module',
  '--eval',
  `globalThis.require = process.getBuiltinModule('module').createRequire(process.cwd() + '/'); ${code}`,
];

function withoutTypes(code: string): string {
  try {
    return transform(code, { transforms: ['typescript'], disableESTransforms: true }).code;
  } catch (error) {
    throw new SurefootError('failed', `the code is not valid TypeScript: ${quote(messageOf(error), 300)}`);
  }
}

const INTERPRETERS = {
  js: byNode,
  ts: (code: string) => byNode(withoutTypes(code)),
  python: (code: string) => ['python3', '-u', '-c', code],
  bash: (code: string) => ['bash', '-c', code],
  kotlin: (code: string) => ['kotlinc', '-nowarn', '-expression', code],
};

export const runCode = defineCodingTool({
  name: 'runCode',
  description:
    'Run a snippet in the workspace, in the same sandbox as coding_shell. Not for a page: that is page_eval.',
  parameters: z.strictObject({
    language: z.enum(['js', 'ts', 'python', 'bash', 'kotlin']),
    code: scriptSchema,
    timeoutSeconds: secondsSchema(30),
  }),
  risk: 'dangerous',
  timeoutMs: ({ timeoutSeconds }) => toolTimeoutMs(timeoutSeconds),
  runs: ({ code }) => code,
  execute: async ({ language, code, timeoutSeconds }, context) =>
    resultOfRun(await runSandboxed(INTERPRETERS[language](code), context, { limitMs: timeoutSeconds * 1000 })),
});
