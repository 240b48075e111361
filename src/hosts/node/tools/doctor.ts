import { z } from 'zod';
import { EXIT } from '../../../contracts/verdicts.ts';
import { spell } from '../../../tools/spell.ts';
import { defineTool } from '../../../tools/tool.ts';
import { checkUp } from '../checkup.ts';
import { BROWSER_NAMES, browserNamed } from '../chrome/names.ts';
import { homeFolder } from '../home.ts';

const TIMEOUT_MS = 20_000;
const WORST_FIRST = ['broken', 'warning', 'ok'];

const parameters = z.strictObject({
  // A path would let a model run any program.
  browser: z
    .string()
    .refine(browserNamed, `must be one of ${BROWSER_NAMES.join(', ')}; CHROME_PATH takes a path`)
    .optional()
    .describe('check this one, such as chrome-beta or edge'),
});

export const machineDoctor = defineTool({
  id: 'machine_doctor',
  description:
    'Check Node, the browser, the home folder, the settings and the sessions, and get a fix for each problem. Not for problems of a page.',
  parameters,
  pack: 'machine',
  risk: 'read',
  permissions: ['machine'],
  timeoutMs: () => TIMEOUT_MS,
  commands: [
    spell(parameters, 'doctor', 'Check this machine, and say how to mend what is broken', { browser: 'NAME' }),
  ],

  async execute({ browser }, { env, deadline }) {
    const findings = await checkUp(homeFolder(env), env, browser, deadline);
    findings.sort((a, b) => WORST_FIRST.indexOf(a.status) - WORST_FIRST.indexOf(b.status));
    return {
      exit: findings.some(({ status }) => status === 'broken') ? EXIT.failed : EXIT.ok,
      lines: findings.flatMap(({ check, status, message, fix }) => [
        `${status.padEnd(7)} ${check}: ${message}`,
        ...(fix ? [`        ${fix}`] : []),
      ]),
      data: { findings },
    };
  },
});
