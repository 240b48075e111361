import { z } from 'zod';
import { NODE_TOOLS } from '../hosts/node/tools/index.ts';
import { EXPECT_FLAGS } from '../tools/browser/act.ts';
import type { Flag } from '../tools/tool.ts';
import { COMMANDS, GLOBAL_FLAGS, usageOf } from './commands.ts';
import { commandAt } from './parse.ts';

const TARGETS =
  'TARGET is a ref (@e12), CSS, XPath, text=…, label=… or role=button[name="Save"]; A >> B finds B inside A.';

const VERDICTS: [string, string][] = [
  ['verified (0)', 'every expectation holds, and one became true through the action'],
  ['changed (0)', 'nothing was expected; here is what changed'],
  ['no-change (0)', 'nothing was expected, and nothing visible followed'],
  ['unmet (1)', 'an expectation is false or was rolled back, or the write behind it failed'],
  ['blocked (1, 3)', 'nothing was sent; with exit code 3, it needs `confirm`'],
  ['unknown (4)', 'input may have been sent, and the outcome is not known: look before repeating'],
];

function table(title: string, rows: [string, string][]): string[] {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.length > 0 ? ['', `${title}:`, ...rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`)] : [];
}

const flagRows = (flags: Flag[]) => flags.map((flag): [string, string] => [`--${usageOf(flag)}`, flag.help]);

export function help(words: string[]): string[] {
  const [topic] = words;
  if (topic === undefined) {
    return [
      'Surefoot acts on a page in Chrome, and says what happened.',
      '',
      'Usage: surefoot [FLAGS] COMMAND …',
      ...table(
        'Commands',
        COMMANDS.map((command) => [usageOf(command), command.help]),
      ),
      '',
      TARGETS,
      ...table('Expectations, for any action', flagRows(EXPECT_FLAGS)),
      ...table('Flags', flagRows(GLOBAL_FLAGS)),
      ...table('Verdicts and exit codes', VERDICTS),
      '  A failed read exits 1, and wrong usage 2.',
      '',
      'In a reply, ! is a problem, + was added, - removed, ~ changed, and ± came and went.',
      'An "unlabelled" control has no name of its own; the one shown is a hint, and works as a target.',
    ];
  }
  const tool = NODE_TOOLS.find(({ id }) => id === topic);
  if (tool)
    return [
      `${tool.id} (${tool.risk}): ${tool.description}`,
      '',
      JSON.stringify(z.toJSONSchema(tool.parameters, { io: 'input' })),
    ];

  const command = commandAt(words);
  return [
    `Usage: surefoot ${usageOf(command)}`,
    '',
    `${command.help}.`,
    ...(command.operands.some((operand) => operand.includes('TARGET')) ? [TARGETS] : []),
    ...table('Flags', flagRows(command.flags)),
    ...table(
      'Tools',
      topic === 'call' ? NODE_TOOLS.map(({ id, description }) => [id, description.replace(/\. .*/, '')]) : [],
    ),
  ];
}
