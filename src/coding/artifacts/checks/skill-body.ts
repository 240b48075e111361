// Checks what a skill's instructions refer to: Surefoot's commands and tools, files, and headings. Nothing is run or fetched.
import { posix } from 'node:path';
import { unescape as unescapeUrl } from 'node:querystring';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { parse } from 'unbash';
import { hasCode, SurefootError } from '../../../contracts/errors.ts';
import { nearest } from '../../../text/nearest.ts';
import { quote } from '../../../text/text.ts';
import type { Finding } from '../../findings.ts';
import type { Workspace } from '../../workspace/workspace.ts';

type Root = ReturnType<typeof fromMarkdown>;
type MarkdownNode = Root | Root['children'][number];
type Problem = Pick<Finding, 'severity' | 'message'>;

const SHELL_LANGUAGE = /^(|sh|bash|zsh|shell|console)$/;
/** The folders in which the format keeps a skill's other files. */
const BUNDLED_FILE = /^(\.\/)?(scripts|references|assets)\/[\w./-]+\.\w+$/;
/** A word that the reader is to replace, such as `COMMAND` or `…`. */
const PLACEHOLDER = /^[A-Z$[{]|…|\.\.\./;

const error = (message: string): Problem => ({ severity: 'error', message });
const warning = (message: string): Problem => ({ severity: 'warning', message });

/** `body` starts at `firstLine` of the file at `path`. */
export async function checkSkillBody(path: string, body: string, firstLine: number, workspace: Workspace) {
  const ids = Object.values(await workspace.host.toolIds()).flat();
  const findings: Finding[] = [];
  for (const node of descendantsOf(fromMarkdown(body))) {
    const start = firstLine + (node.position?.start.line ?? 1) - 1;
    const add = (problems: Problem[], offset = 0) =>
      findings.push(...problems.map((problem) => ({ ...problem, path, line: start + offset })));
    const addCommands = (text: string, offset = 0) => {
      for (const argv of commandsIn(text))
        add([...commandProblems(argv, ids, workspace), ...missingFiles(argv, path, workspace)], offset);
    };
    if ('url' in node) add(linkProblems(node.url, path, workspace));
    else if (node.type === 'inlineCode') {
      add(toolProblems(node.value, ids));
      addCommands(node.value);
    } else if (node.type === 'code' && SHELL_LANGUAGE.test(node.lang ?? '')) {
      const lines = node.value.split('\n');
      const isFenced = (node.position?.end.line ?? 0) - (node.position?.start.line ?? 0) >= lines.length;
      let offset = isFenced ? 1 : 0;
      // A line that ends in a backslash goes on in the next.
      for (const command of node.value.split(/(?<!\\)\n/)) {
        addCommands(command, offset);
        offset += command.split('\n').length;
      }
    }
  }
  return findings;
}

function descendantsOf(root: MarkdownNode): MarkdownNode[] {
  const nodes = [root];
  for (const node of nodes) if ('children' in node) for (const child of node.children) nodes.push(child);
  return nodes.sort((a, b) => (a.position?.start.offset ?? 0) - (b.position?.start.offset ?? 0));
}

/** The words of each command in a line of shell. A prompt is dropped, and `<name>` is a placeholder, not a redirection. */
function commandsIn(line: string): string[][] {
  if (!/surefoot|\//.test(line)) return [];
  const commands: string[][] = [];
  // The tree is built lazily, and serialising it is the library's way to visit every node.
  JSON.stringify(parse(line.replace(/^\s*\$ /, '').replace(/<[\w -]+>/g, 'PLACEHOLDER')), (_, node) => {
    if (node?.type === 'Command' && node.name) commands.push([node.name, ...node.suffix].map(({ value }) => value));
    return node;
  });
  return commands;
}

/** Operands are not checked, since prose leaves them out or has placeholders for them. */
function commandProblems(argv: string[], ids: string[], { host }: Workspace): Problem[] {
  const [program, ...args] = argv[0] === 'npx' ? argv.slice(1) : argv;
  if (program !== 'surefoot' || PLACEHOLDER.test(args[0] ?? '')) return [];
  try {
    const [command, tool = ''] = host.checkCommandLine(args.filter((word) => !/^(…|\.\.\.)$/.test(word)));
    const isKnown = command !== 'call' || !tool || PLACEHOLDER.test(tool) || ids.includes(tool);
    // Outside Surefoot's own domains, it may be the tool of a plugin that is not added here.
    return isKnown ? [] : [(hasKnownDomain(tool, ids) ? error : warning)(noSuchTool(tool, ids))];
  } catch (thrown) {
    if (hasCode(thrown, 'usage')) return [error(thrown.message)];
    throw thrown;
  }
}

const hasKnownDomain = (id: string, ids: string[]) => ids.some((each) => each.split('_')[0] === id.split('_')[0]);

/** `page_size` alone may be no tool's id at all, but with parameters after it, it is meant as one. */
function toolProblems(code: string, ids: string[]): Problem[] {
  const [, id = '', parameters] = /^([a-z]+_[a-z]\w*)(?:$| *(\{))/.exec(code) ?? [];
  if (!hasKnownDomain(id, ids) || ids.includes(id)) return [];
  return [(parameters ? error : warning)(noSuchTool(id, ids))];
}

export function noSuchTool(id: string, ids: string[], written = id): string {
  const [close] = nearest(id, ids, String, 1);
  return `there is no tool ${quote(written, 80)}${close ? `; the nearest is ${close}` : ''}`;
}

/** Only a warning, since an earlier step may create the file. */
function missingFiles(argv: string[], skill: string, workspace: Workspace): Problem[] {
  return argv
    .filter((word) => BUNDLED_FILE.test(word))
    .filter((word) => ![posix.join(posix.dirname(skill), word), word].some((path) => exists(path, workspace)))
    .map((word) => warning(`there is no ${quote(word, 200)} beside the skill or in the workspace`));
}

function linkProblems(url: string, skill: string, workspace: Workspace): Problem[] {
  if (/^([a-z][\w+.-]*:|\/\/)/i.test(url))
    return URL.canParse(url, 'https://host') ? [] : [error(`${quote(url, 200)} is no valid address`)];
  const [file = '', anchor] = url.split('#').map((part) => unescapeUrl(part.replace(/\?.*/, '')));
  const path = file ? posix.join(file.startsWith('/') ? '.' : posix.dirname(skill), file) : skill;
  const found = exists(path, workspace);
  if (found === undefined)
    return [warning(`the link ${quote(url, 200)} leads out of the workspace, and was not checked`)];
  if (!found) return [error(`the link ${quote(url, 200)} leads to no file`)];
  if (!anchor || !path.endsWith('.md') || hasAnchor(workspace.read(path).text, anchor.toLowerCase())) return [];
  return [warning(`the link ${quote(url, 200)} leads to no heading`)];
}

/** Undefined for a path that the tools may not look at. */
function exists(path: string, workspace: Workspace): boolean | undefined {
  try {
    return workspace.has(path);
  } catch (thrown) {
    if (thrown instanceof SurefootError) return undefined;
    throw thrown;
  }
}

/** Headings get their anchors as on GitHub, where a repeated one ends in a number. */
function hasAnchor(markdown: string, anchor: string): boolean {
  return descendantsOf(fromMarkdown(markdown)).some((node) => {
    if (node.type === 'html') return node.value.toLowerCase().includes(`="${anchor}"`);
    if (node.type !== 'heading') return false;
    const text = descendantsOf(node).map((each) => ('value' in each ? each.value : ''));
    const slug = text
      .join('')
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-');
    return slug === anchor || slug === anchor.replace(/-\d+$/, '');
  });
}
