// The help, as Markdown. scripts/docs.js writes it into the skill.
import { devNull } from 'node:os';
import { type CommandEntry, usageOf } from '../commands/command.ts';
import { GLOBAL_FLAGS, GROUPS } from '../commands/index.ts';
import { Catalogue } from '../hosts/node/tools/catalogue.ts';
import { WORKFLOW_BATCH } from '../mcp/batches/declaration.ts';
import { ACTION_FLAGS } from '../tools/browser/action-commands.ts';
import { specOf } from '../tools/for-models.ts';
import type { Tool } from '../tools/tool.ts';
import { ALIAS_ROWS, flagRows, MARKS, TARGETS, VERDICT_ROWS } from './help.ts';

/** Outside code, these would start emphasis, a link or a tag. */
const plain = (text: string) => text.replace(/`[^`]*`|[*<[]/g, (found) => (found.length > 1 ? found : `\\${found}`));
const items = (rows: [string, string][], indent = '') =>
  rows.map(([term, help]) => `${indent}- \`${term}\`${help && `: ${plain(help)}`}`);
const lineOf = (command: CommandEntry) => items([[usageOf(command), command.help]]);
const document = (blocks: (string | string[])[]) =>
  `${blocks.map((block) => [block].flat().join('\n')).join('\n\n')}\n`;

export async function reference(): Promise<string> {
  const ownFlags = (command: CommandEntry) => command.flags.filter((flag) => !ACTION_FLAGS.includes(flag));
  const withFlags = (command: CommandEntry) => [...lineOf(command), ...items(flagRows(ownFlags(command)), '  ')];
  const rowOf = (tool: Pick<Tool, 'id' | 'description' | 'parameters' | 'pack' | 'risk'>): [string, string] => {
    const keys = Object.keys(specOf(tool).inputSchema.properties).filter((key) => key !== 'timeout');
    return [`${tool.id} {${keys.join(', ')}}`, `${tool.description} (${tool.pack}, ${tool.risk})`];
  };
  return document([
    '# Surefoot reference',
    '<!-- Generated from the tool registry by `npm run docs`. -->',
    '`surefoot [FLAGS] COMMAND …`. Flags go before or after the command, and text that starts with `--` after a lone `--`.',
    items(flagRows(GLOBAL_FLAGS)),
    plain(TARGETS),
    '## Verdicts and exit codes',
    items(VERDICT_ROWS),
    ['A failed read exits 1, and wrong usage 2.', ...MARKS],
    '## Expectations',
    'Any action takes any number of these.',
    items(flagRows(ACTION_FLAGS)),
    ...GROUPS.flatMap(({ title, commands }) => [`## ${title}`, commands.flatMap(withFlags)]),
    '## Tools',
    [
      'Each command calls one of these, and so does `surefoot call TOOL_ID JSON`. `surefoot help TOOL_ID` prints its schema.',
      'The brackets give its pack and its risk. This runs several actions in one call, and stops at the first that fails:',
    ],
    [
      '```sh',
      `surefoot call page_act '{"actions": [{"do": "fill", "on": "e3", "value": "Ada"}, {"do": "click", "on": "e7", "expect": {"text": "Ada"}}]}'`,
      '```',
    ],
    items((await new Catalogue(devNull).all()).map(rowOf)),
    'Each saved workflow is a tool too, `workflow_run_NAME`, with its own parameters (saved, act). Only the MCP server has this one:',
    items([rowOf(WORKFLOW_BATCH)]),
    '## The spellings of browser-tools',
    items(ALIAS_ROWS),
  ]);
}
