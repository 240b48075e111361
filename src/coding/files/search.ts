import picomatch from 'picomatch';
import { z } from 'zod';
import { plural, shorten } from '../../text/text.ts';
import { defineCodingTool, pathSchema, showPath } from '../tool.ts';
import { ripgrep } from '../workspace/ripgrep.ts';

const MAX_FILES = 200;
const MAX_MATCHES = 100;
const MAX_LINE_CHARS = 200;

const globSchema = z
  .string()
  .min(1)
  .max(300)
  // Each star can double the time that matching takes.
  .refine((pattern) => (pattern.match(/\*+/g)?.length ?? 0) <= 8, 'may have at most 8 stars')
  .refine((pattern) => !/^\/|(^|\/)\.\.(\/|$)/.test(pattern), 'must start in the workspace, with no ..');

/** As in .gitignore, a pattern with no slash matches at any depth. */
const matcherOf = (pattern: string) =>
  picomatch(pattern, { dot: true, noextglob: true, basename: !pattern.includes('/') });

const tally = (shown: number, total: number, noun: string, nouns?: string) =>
  plural(total, noun, nouns) + (shown < total ? `, of which ${shown} are shown; narrow the search` : '');

export const glob = defineCodingTool({
  name: 'glob',
  description: 'List the files whose paths match, such as src/**/*.ts. What .gitignore names is left out.',
  parameters: z.strictObject({ pattern: globSchema }),
  risk: 'read',
  async execute({ pattern }, { workspace, deadline }) {
    const matches = matcherOf(pattern);
    const all = (await workspace.list(deadline)).filter((path) => matches(path));
    const files = all.slice(0, MAX_FILES);
    return {
      exit: 0,
      lines: [tally(files.length, all.length, 'file'), ...files.map(showPath)],
      data: { files, total: all.length },
    };
  },
});

export const grepTool = defineCodingTool({
  name: 'grep',
  description:
    "Find the lines that match a regular expression, in ripgrep's syntax. What .gitignore names is left out. For a symbol's uses, prefer coding_references.",
  parameters: z.strictObject({
    pattern: z
      .string()
      .min(1)
      .max(2000)
      .refine((pattern) => !pattern.includes('\0'), 'must hold no zero character'),
    path: pathSchema.optional(),
    filePattern: globSchema.optional().describe('such as *.ts'),
    ignoreCase: z.boolean().optional(),
  }),
  risk: 'read',
  async execute({ pattern, path = '.', filePattern, ignoreCase }, { workspace, deadline }) {
    // Filtered here, since a glob that is passed to ripgrep would override .gitignore.
    const isWanted = filePattern ? matcherOf(filePattern) : () => true;
    const flags = [
      '--null',
      '--with-filename',
      '--line-number',
      '--no-heading',
      '--crlf',
      '--sort=path',
      `--max-columns=${MAX_LINE_CHARS}`,
      '--max-columns-preview',
    ];
    const matches: { path: string; line: number; text: string }[] = [];
    let total = 0;
    const args = [...flags, ...(ignoreCase ? ['--ignore-case'] : []), '--regexp', pattern, '--', workspace.find(path)];
    await ripgrep(workspace.root, args, deadline, (found) => {
      const [, file, line, text = ''] = /^(.+?)\0(\d+):(.*)$/s.exec(found) ?? [];
      if (!file || !workspace.mayShow(file) || !isWanted(workspace.gate.show(file)) || ++total > MAX_MATCHES) return;
      matches.push({ path: workspace.gate.show(file), line: Number(line), text: shorten(text.trim(), MAX_LINE_CHARS) });
    });
    const body = matches.map(({ path, line, text }) => `${showPath(path)}:${line}: ${text}\n`).join('');
    return {
      exit: 0,
      lines: [tally(matches.length, total, 'match', 'matches')],
      ...(body && { body }),
      data: { matches, total },
    };
  },
});
