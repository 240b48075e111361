import { z } from 'zod';
import { ALIASES } from '../commands/aliases.ts';
import { type CommandEntry, usageOf } from '../commands/command.ts';
import { COMMANDS, GLOBAL_FLAGS, GROUPS } from '../commands/index.ts';
import { commandAt } from '../commands/parse.ts';
import { homeFolder } from '../hosts/node/home.ts';
import { Catalogue } from '../hosts/node/tools/catalogue.ts';
import { SavedTools } from '../hosts/node/tools/saved.ts';
import { ACTION_FLAGS } from '../tools/browser/action-commands.ts';
import type { Flag, Result, Tool } from '../tools/tool.ts';
import type { CommandContext } from './handler.ts';
import { additionsOf } from './mcp.ts';

type Row = [string, string];

export const TARGETS =
  'TARGET is a ref (e12), CSS, XPath, text=…, label=…, role=button[name="Save"] or a point X,Y; A >> B finds B inside A.';

export const VERDICT_ROWS: Row[] = [
  ['verified (0)', 'every expectation holds, and one became true through the action'],
  ['changed (0)', 'nothing was expected; here is what changed'],
  ['no-change (0)', 'nothing was expected, and nothing visible followed'],
  ['unmet (1)', 'an expectation is false or was rolled back, or the write behind it failed'],
  ['blocked (1, 3)', 'nothing was sent; with exit code 3, it needs `confirm`'],
  ['unknown (4)', 'input may have been sent, and the outcome is not known: look before repeating'],
];

export const MARKS = [
  'In a reply, ! is a problem, + was added, - removed, ~ changed, and ± came and went.',
  'An "unlabelled" control has no name of its own; the one shown is a hint, and works as a target.',
];

export const ALIAS_ROWS = ALIASES.map(({ command, flag, operands, means }): Row => {
  return [[command !== '*' && command, flag && `--${flag}`, operands].filter(Boolean).join(' '), means];
});

export function flagRows(flags: Flag[]): Row[] {
  return flags.filter((flag) => !flag.unlisted).map((flag) => [`--${usageOf(flag)}`, flag.help]);
}

function table(title: string, rows: Row[]): string[] {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.length > 0 ? ['', `${title}:`, ...rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`)] : [];
}

const commandRows = (commands: CommandEntry[]) => commands.map((command): Row => [usageOf(command), command.help]);

export async function help(context: CommandContext): Promise<Result> {
  const loadTools = async () => [
    ...(await new Catalogue(homeFolder(context.callerProcess.env)).all()),
    ...(await additionsOf(context, new SavedTools(homeFolder(context.callerProcess.env)))()).tools,
  ];
  const lines = await linesAbout(context.operands, loadTools);
  return { exit: 0, lines, data: { help: lines.join('\n') } };
}

/** `words` names a command, a family of commands, a tool, an alias or `aliases`. Only a tool needs the slow load. */
async function linesAbout(words: string[], loadTools: () => Promise<Tool[]>): Promise<string[]> {
  const [topic] = words;
  if (topic === undefined) return overview();
  const family = COMMANDS.filter(({ name }) => name.split(' ')[0] === topic);
  const aliases = ALIAS_ROWS.filter(([usage]) => topic === 'aliases' || usage.split(' ')[0] === topic);
  if (family.length === 0 && aliases.length > 0)
    return table('The spellings of browser-tools, and what they mean here', aliases).slice(1);
  const tool = family.length === 0 && (await loadTools()).find(({ id }) => id === topic);
  if (tool) {
    const schema = z.toJSONSchema(tool.parameters, { io: 'input' });
    return [`${tool.id} (${tool.risk}): ${tool.description}`, '', JSON.stringify(schema)];
  }
  const commands = words.length === 1 && family.length > 0 ? family : [commandAt(words)];
  const callable = topic === 'call' ? await loadTools() : [];
  return commands.flatMap((command) => ['', ...about(command, callable)]).slice(1);
}

function overview(): string[] {
  return [
    'Surefoot acts on a page in Chrome, and says what happened.',
    '',
    'Usage: surefoot [FLAGS] COMMAND …',
    ...GROUPS.flatMap(({ title, commands }) => table(title, commandRows(commands))),
    '',
    TARGETS,
    ...table('For any action', flagRows(ACTION_FLAGS)),
    ...table('Flags', flagRows(GLOBAL_FLAGS)),
    ...table('Verdicts and exit codes', VERDICT_ROWS),
    '  A failed read exits 1, and wrong usage 2.',
    '',
    ...MARKS,
    "`surefoot help COMMAND` shows a command's flags.",
  ];
}

function about(command: CommandEntry, tools: Tool[]): string[] {
  return [
    `Usage: surefoot ${usageOf(command)}`,
    '',
    `${command.help}.`,
    ...(command.operands.some((operand) => operand.includes('TARGET')) ? [TARGETS] : []),
    ...table('Flags', flagRows(command.flags)),
    ...table(
      'Tools',
      tools.map(({ id, description }) => [id, description.replace(/\. .*/, '')]),
    ),
  ];
}
