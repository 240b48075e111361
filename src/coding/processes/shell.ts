import { parse } from 'unbash';
import { z } from 'zod';
import { SurefootError } from '../../contracts/errors.ts';
import { quote } from '../../text/text.ts';
import { defineCodingTool, pathSchema } from '../tool.ts';
import { REPORT_MS, resultOfRun, runSandboxed } from './run.ts';

/** This list only keeps a model to development work. Any of these can start other programs: the sandbox confines. */
const ALLOWED = `
  git node npm npx pnpm yarn tsc biome vitest mvn ./mvnw gradle ./gradlew java javac kotlin kotlinc cargo rustc go
  python python3 pip pip3 pytest uv make cmake ninja cc gcc g++
  cd pwd ls cat head tail wc sort uniq cut tr tee grep rg find sed awk jq diff cmp stat file du basename dirname realpath
  echo printf test [ true false exit export set sleep date which printenv mkdir touch cp mv rm rmdir ln chmod tar unzip`
  .trim()
  .split(/\s+/);

/** The longest argument that Linux takes is 128 kB. */
export const scriptSchema = z
  .string()
  .min(1)
  .refine((text) => Buffer.byteLength(text) <= 100_000, 'may have at most 100 kB; write it to a file')
  .refine((text) => !text.includes('\0'), 'must hold no zero character');

export const secondsSchema = (usual: number) => z.number().min(0.1).max(3500).default(usual);
export const toolTimeoutMs = (seconds: number) => seconds * 1000 + REPORT_MS;

/** The program of every command in a line, including those in chains, pipes, loops and substitutions. */
function programsIn(command: string): string[] {
  const programs: string[] = [];
  // The tree is built lazily, and serialising it is the library's way to visit every node.
  JSON.stringify(parse(command), (key, node) => {
    if (key === 'errors' && node?.[0])
      throw new SurefootError('usage', `the command is not valid bash: ${node[0].message}`);
    if (node?.type === 'Command' && node.name) programs.push(node.name.value);
    return node;
  });
  return programs;
}

export const shell = defineCodingTool({
  name: 'shell',
  description:
    'Run a bash command of development programs (git, node, npm, mvn, cargo, python…) in a sandbox: only the workspace can be written, and there is no network or input. To read, search or edit, use the other coding tools.',
  parameters: z.strictObject({
    command: scriptSchema,
    timeoutSeconds: secondsSchema(120),
    workingDir: pathSchema.optional(),
  }),
  risk: 'dangerous',
  timeoutMs: ({ timeoutSeconds }) => toolTimeoutMs(timeoutSeconds),
  runs: ({ command }) => command,
  async execute({ command, timeoutSeconds, workingDir = '.' }, context) {
    const allowed = [...ALLOWED, ...context.workspace.host.settings().commands];
    const stray = programsIn(command).find((program) => !allowed.includes(program));
    if (stray !== undefined) {
      throw new SurefootError('refused', `${quote(stray, 60)} is not an allowed command; nothing was run`, {
        details: [allowed.join(' ')],
        next: 'Only the user can allow more, with `surefoot config set coding.commands NAME…`.',
      });
    }
    const cwd = context.workspace.find(workingDir, 'folder');
    return resultOfRun(await runSandboxed(['bash', '-c', command], context, { cwd, limitMs: timeoutSeconds * 1000 }));
  },
});
