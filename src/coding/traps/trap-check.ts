import { z } from 'zod';
import { hasCode, messageOf, SurefootError } from '../../contracts/errors.ts';
import { quote } from '../../text/text.ts';
import { errorAt, type Finding, resultOfFindings, warningAt } from '../findings.ts';
import { KOTLIN_FILE, unparsedLine, withTree } from '../kotlin/parser.ts';
import { SCRIPT_FILE, treeOf } from '../syntax.ts';
import { defineCodingTool, pathSchema, showPath } from '../tool.ts';
import { filesHolding, readSourceFile, type SourceContext, type SourceFile, sourcesAt } from '../workspace/sources.ts';
import { deadlineTraps } from './deadline.ts';
import { type Caught, inputTraps } from './input.ts';
import { codeOfScript } from './javascript.ts';
import { codeOfKotlin } from './kotlin.ts';
import type { Code } from './steps.ts';

const CHECKED = new RegExp(`${SCRIPT_FILE.source}|${KOTLIN_FILE.source}`);
/** A file with none of these words has no trap, and is not parsed. */
const SUSPECT = '(?i)wheel|insertText|sendCharacter|focus|click|mousePressed|\\.send\\b|trap-ok';
const EXCEPTION = /^\s*trap-ok\b(?: (wheel|caret|pacing|deadline): *\S)?/;

/** The traps in a file or under a folder. A file of another language has none. */
export async function findTraps(context: SourceContext, path: string): Promise<Finding[]> {
  const { workspace } = context;
  const findings: Finding[] = [];
  const skip = (path: string, why: string) => findings.push(warningAt(path, 1, `not checked: ${why}`));
  const isFolder = workspace.stat(path).isDirectory();
  if (!isFolder && !CHECKED.test(path)) return [];
  const sources = isFolder
    ? sourcesAt(context, await filesHolding(context, SUSPECT, CHECKED, path), skip)
    : [readSourceFile(context, path)];
  const isSurefoot = workspace.has('package.json') && /"name":\s*"surefoot"/.test(workspace.read('package.json').text);
  for await (const source of sources) {
    // Tests are exempt, since each has its own time limit.
    const keepsDeadlines =
      (isSurefoot || /(from |require\()['"]surefoot['"/]/.test(source.text)) && !/(^|\/)test\//.test(source.path);
    findings.push(...(await trapsIn(source, keepsDeadlines).catch((error) => [unreadable(source, error)])));
  }
  return findings;
}

async function trapsIn(source: SourceFile, keepsDeadlines: boolean): Promise<Finding[]> {
  if (KOTLIN_FILE.test(source.path)) {
    const { code, line } = await withTree(source, (root) => ({ code: codeOfKotlin(root), line: unparsedLine(root) }));
    const findings = judge(source, code, []);
    if (!line) return findings;
    return [...findings, warningAt(source.path, line, 'not checked here: it could not be parsed')];
  }
  const file = treeOf(source);
  return judge(source, codeOfScript(file, source), keepsDeadlines ? deadlineTraps(file) : []);
}

function unreadable({ path }: SourceFile, error: unknown): Finding {
  // A RangeError is a stack overflow, from deeply nested code.
  if (!(error instanceof SyntaxError || error instanceof RangeError || hasCode(error, 'failed'))) throw error;
  const { line = 1 } = (error as { loc?: { line: number } }).loc ?? {};
  return errorAt(path, line, `not checked: ${messageOf(error)}`);
}

/** A comment `trap-ok TRAP: REASON` excuses the statement, function or class that starts on its line or next. */
function judge({ path }: SourceFile, { routines, comments, ends }: Code, more: Caught[]): Finding[] {
  let caught = [...routines.flatMap(inputTraps), ...more];
  const findings: Finding[] = [];
  for (const { line, text } of comments) {
    const [isException, trap] = EXCEPTION.exec(text) ?? [];
    if (!isException) continue;
    const last = ends.get([...ends.keys()].sort((a, b) => a - b).find((first) => first >= line) ?? 0) ?? line;
    const left = caught.filter((each) => each.trap !== trap || each.line < line || each.line > last);
    const message = trap ? 'this exception excuses nothing' : 'write an exception as `trap-ok TRAP: REASON`';
    if (left.length === caught.length) findings.push(warningAt(path, line, message));
    caught = left;
  }
  for (const { trap, message, ...position } of caught)
    findings.push({ severity: 'error', path, ...position, message: `${trap}: ${message}` });
  return findings.sort((a, b) => a.line - b.line);
}

export const trapCheck = defineCodingTool({
  name: 'trapCheck',
  description:
    'Find CDP traps in a TypeScript, JavaScript or Kotlin file or folder: wheel (scroll read too early), caret (typing with none placed), pacing (insertText per character), deadline (an unbounded call). A comment `// trap-ok TRAP: REASON` excuses the statement, function or class below it.',
  parameters: z.strictObject({ path: pathSchema }),
  risk: 'read',
  timeoutMs: () => 60_000,
  async execute({ path }, context) {
    if (context.workspace.stat(path).isFile() && !CHECKED.test(path))
      throw new SurefootError('usage', `${quote(path, 200)} is not TypeScript, JavaScript or Kotlin`);
    return resultOfFindings(`traps in ${showPath(path)}`, await findTraps(context, path));
  },
});
