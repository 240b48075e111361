import { posix } from 'node:path';
import { z } from 'zod';
import { SurefootError } from '../../contracts/errors.ts';
import { capped, escapeRegExp, quote } from '../../text/text.ts';
import { type CodeLocation, resultOfPlaces, symbolNameSchema } from '../places.ts';
import { defineCodingTool, pathSchema, showPath } from '../tool.ts';
import { filesHolding, readSourceFile, type SourceContext, type SourceFile, sourcesAt } from '../workspace/sources.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { isType, kotlinOutlineOf } from './outline.ts';
import { KOTLIN_FILE } from './parser.ts';
import { type KotlinType, KotlinTypes, kotlinTypeOf } from './types.ts';
import { canSee, usesIn } from './uses.ts';

const TIMEOUT_MS = 60_000;
const BUILD_FILES = ['pom.xml', 'build.gradle.kts', 'build.gradle'];

function kotlinAt(context: SourceContext, path: string): SourceFile {
  const source = readSourceFile(context, path);
  if (KOTLIN_FILE.test(source.path)) return source;
  throw new SurefootError('usage', `${quote(path, 200)} is not a Kotlin file`, {
    next: 'For ts, js, py and rs, use coding_symbols and coding_references.',
  });
}

const gapsAt = (path: string, line: number | undefined) =>
  line ? [`${showPath(path)}:${line} could not be parsed, so something near it may be missing`] : [];

function moduleOf(workspace: Workspace, path: string): string {
  const folder = posix.dirname(path);
  const isModule = folder === '.' || BUILD_FILES.some((name) => workspace.has(`${folder}/${name}`));
  return isModule ? folder : moduleOf(workspace, folder);
}

const ktSymbols = defineCodingTool({
  name: 'ktSymbols',
  description:
    'List what a Kotlin file or folder declares, with signatures: classes, functions, extensions, properties. Not for other languages: that is coding_symbols.',
  parameters: z.strictObject({
    path: pathSchema,
    pattern: symbolNameSchema.optional().describe('a part of the name, in any case'),
  }),
  risk: 'read',
  timeoutMs: () => TIMEOUT_MS,
  async execute({ path, pattern = '' }, context) {
    const gaps: string[] = [];
    const sources = context.workspace.stat(path).isDirectory()
      ? sourcesAt(context, await filesHolding(context, `(?i)${escapeRegExp(pattern)}`, KOTLIN_FILE, path), (_, why) =>
          gaps.push(why),
        )
      : [kotlinAt(context, path)];
    const symbols: CodeLocation[] = [];
    for await (const source of sources) {
      const { declarations, unparsedLine } = await kotlinOutlineOf(source);
      gaps.push(...gapsAt(source.path, unparsedLine));
      for (const { name, kind, container, receiver, line, signature } of declarations) {
        const text = container ? `${signature} (in ${container})` : signature;
        const facts = { name, kind, container, receiver };
        if (name.toLowerCase().includes(pattern.toLowerCase()))
          symbols.push({ path: source.path, line, text, ...facts });
      }
    }
    return resultOfPlaces('symbol', `in ${showPath(path)}`, symbols, gaps);
  },
});

const ktReferences = defineCodingTool({
  name: 'ktReferences',
  description:
    'Find the uses of a name in Kotlin code, across modules, leaving out comments, strings and declarations. It goes by names and imports, not by types.',
  parameters: z.strictObject({
    path: pathSchema.describe('the file that declares it'),
    symbol: symbolNameSchema.regex(/^[^.]+$/, 'must be a simple name, with no dot'),
    scope: z
      .enum(['workspace', 'module', 'file'])
      .default('workspace')
      .describe("module: only the other files of the file's module"),
  }),
  risk: 'read',
  timeoutMs: () => TIMEOUT_MS,
  async execute({ path, symbol, scope }, context) {
    const own = kotlinAt(context, path);
    const name = symbol.replaceAll('`', '');
    const module = moduleOf(context.workspace, own.path);
    const folder = scope === 'module' ? module : '.';
    const holding =
      scope === 'file' ? [own.path] : await filesHolding(context, escapeRegExp(name), KOTLIN_FILE, folder);
    const paths = holding.filter(
      (each) => scope !== 'module' || (each !== own.path && moduleOf(context.workspace, each) === module),
    );
    const declaring = await kotlinOutlineOf(own);
    const gaps: string[] = [];
    let references: CodeLocation[] = [];
    // ripgrep skips an ignored file, so the declaring file is added by name.
    const searched = scope === 'workspace' ? [...new Set([own.path, ...paths])] : paths;
    for await (const source of sourcesAt(context, searched, (_, why) => gaps.push(why))) {
      if (scope === 'workspace' && !(await canSee(source, name, declaring))) continue;
      const { uses, unparsedLine } = await usesIn(source, name);
      references = references.concat(uses);
      gaps.push(...gapsAt(source.path, unparsedLine));
    }
    const where = {
      workspace: 'the workspace',
      module: `the other files of module ${showPath(module)}`,
      file: showPath(own.path),
    }[scope];
    return resultOfPlaces('reference', `to ${quote(name)} in ${where}`, references, gaps);
  },
});

const ktInheritance = defineCodingTool({
  name: 'ktInheritance',
  description:
    "Follow a Kotlin class up through its superclass, or else its first interface, across the workspace's modules.",
  parameters: z.strictObject({
    path: pathSchema,
    className: symbolNameSchema.optional().describe('by default the one named like the file, or else the first'),
  }),
  risk: 'read',
  timeoutMs: () => TIMEOUT_MS,
  async execute({ path, className }, context) {
    const types = new KotlinTypes(context);
    const chain = [];
    const seen = new Set<string>();
    let type: KotlinType | undefined = await classIn(kotlinAt(context, path), className);
    while (type) {
      const { fullName: name, declared } = type;
      if (seen.has(name)) throw new SurefootError('failed', `${quote(name, 200)} inherits from itself`);
      seen.add(name);
      const [parent, ...others]: KotlinType[] = await types.parentsOf(type);
      const { kind, line } = declared?.declaration ?? {};
      chain.push({ name, kind, path: declared?.outline.path, line, also: others.map(({ fullName }) => fullName) });
      type = parent;
    }
    const lines = chain.map(({ name, kind, path, line, also }, depth) => {
      const facts = path ? `${kind} ${name} (${showPath(path)}:${line})` : `${name} (not in the workspace's Kotlin)`;
      return `${depth > 0 ? '→ ' : ''}${facts}${also.length > 0 ? `, also ${also.join(', ')}` : ''}`;
    });
    return { exit: 0, lines: capped(lines, 50), data: { chain } };
  },
});

async function classIn(source: SourceFile, className: string | undefined): Promise<KotlinType> {
  const outline = await kotlinOutlineOf(source);
  const types = outline.declarations.filter(isType).map((each) => kotlinTypeOf(outline, each));
  const wanted = className ?? posix.parse(source.path).name;
  const [named] = types
    .filter(({ fullName }) => `.${fullName}`.endsWith(`.${wanted}`))
    .sort((a, b) => a.fullName.length - b.fullName.length);
  const type = named ?? (className ? undefined : types[0]);
  if (type) return type;
  throw new SurefootError(
    'failed',
    `${quote(source.path, 200)} declares no class${className ? ` ${quote(className)}` : ''}`,
    {
      details: [
        ...gapsAt(source.path, outline.unparsedLine),
        ...capped(
          types.map(({ fullName }) => fullName),
          20,
        ),
      ],
    },
  );
}

export const KOTLIN_TOOLS = [ktSymbols, ktReferences, ktInheritance];
