// Finds an example's own names, and tells them from third-party names.
import { posix } from 'node:path';
import { parse as parseJson } from 'jsonc-parser';
import { declarationsOf, keyNameOf, nodesOf, parseScript, SCRIPT_FILE } from '../../syntax.ts';
import { artifactIdOf } from '../../workspace/pom-id.ts';
import { identifierWords, namesOf } from '../names.ts';
import type { Example } from './example.ts';

export const TRAITS = ['basePackage', 'className', 'stem', 'domain', 'toolMethod', 'artifactId', 'pluginName'] as const;
export type ExampleNames = { [Trait in (typeof TRAITS)[number]]?: string | undefined };

export interface Survey {
  traits: ExampleNames;
  /** The JVM packages that it declares. */
  packages: string[];
  /** The names that it declares. */
  declared: string[];
  /** Third-party packages, and the names that are imported from them. */
  foreign: string[];
}

interface Source {
  isTest: boolean;
  package?: string | undefined;
  classes: string[];
  declared: string[];
  imports: { from: string; names: string[] }[];
  domain?: string | undefined;
  toolMethod?: string | undefined;
}

/** Words that name a role, such as Service, and so cannot be the stem. */
const ROLE =
  /^(plugins?|tools?|executor|service|handler|controller|command|adapter|provider|auto|config|configuration|mount|tests?|example|index|main|src|surefoot|browser4)$/;

export function survey({ path, isFolder, files }: Example): Survey {
  const textAt = (name: string) => files.find((file) => file.path === `${path}/${name}`)?.decoded?.text;
  const sources = files
    .flatMap((file) => (file.decoded && sourceOf(file.path, file.decoded.text, file.path.slice(path.length))) || [])
    .sort((a, b) => Number(a.isTest) - Number(b.isTest));
  const manifest = files
    .filter((file) => posix.basename(file.path) === 'plugin.json')
    .sort((a, b) => a.path.length - b.path.length)[0];
  const npm = parseJson(textAt('package.json') ?? '{}') ?? {};
  const [, scope, npmName] = /^(?:(@[^/]+)\/)?(.+)$/.exec(textOr(npm.name) ?? '') ?? [];
  const pluginName = textOr(parseJson(manifest?.decoded?.text ?? '{}')?.name)?.replace(/^@[^/]+\//, '');
  const artifactId = artifactIdOf(textAt('pom.xml') ?? '') ?? npmName;
  const { domain, toolMethod } = sources.find((source) => source.domain) ?? {};

  const own = posix.basename(path).replace(isFolder ? /$/ : /\..*/, '');
  const classes = sources.flatMap((source) => source.classes);
  const declared = sources.flatMap((source) => source.declared);
  const packages = [...new Set(sources.flatMap((source) => source.package ?? []))];
  const segments =
    packages[0]?.split('.').filter((part) => classes.some((name) => identifierWords(name)[0] === part)) ?? [];
  const stem = stemOf(
    [domain, pluginName, artifactId, ...segments, own, ...classes],
    declared.length > 0 ? declared : [own],
  );
  const named = classes.filter((name) => stem && containsWords(name, stem));
  const className =
    classes.find((name) => name === own) ?? named.find((name) => name.endsWith('Executor')) ?? named[0] ?? classes[0];

  const basePackage = packages.length > 0 ? baseOf(packages, stem) : scope;
  // A single file may use classes from anywhere in its organisation's packages.
  const home = isFolder || scope ? basePackage : basePackage?.split('.').slice(0, 2).join('.');
  const isOwn = (from: string) =>
    /^([./#~]|@\/)/.test(from) || `${from}/`.startsWith(`${npm.name}/`) || (!scope && from.startsWith(`${home}.`));
  const foreign = [
    ...sources.flatMap(({ imports }) => imports.flatMap(({ from, names }) => (isOwn(from) ? [] : [from, ...names]))),
    ...Object.keys({ ...npm.dependencies, ...npm.devDependencies, ...npm.peerDependencies }),
  ];
  const traits = { basePackage, className, stem, domain, toolMethod, artifactId, pluginName };
  return { traits, packages, declared, foreign: [...new Set(foreign)].filter((name) => !declared.includes(name)) };
}

const textOr = (value: unknown) => (typeof value === 'string' && value ? value : undefined);

export const containsWords = (name: string, part: string) =>
  `-${namesOf(name).kebab}-`.includes(`-${namesOf(part).kebab}-`);

/** The stem: the longest run of words that the declarations share with a hint. The first hint that has one wins. */
function stemOf(hints: (string | undefined)[], declared: string[]): string | undefined {
  const runs = hints.flatMap((hint) => {
    const words = identifierWords(hint ?? '').slice(0, 8);
    return words
      .flatMap((_, from) => words.slice(from).map((_, count) => words.slice(from, from + count + 1)))
      .filter((run) => !run.some((word) => ROLE.test(word)) && /^[a-z]/.test(run.join('')))
      .sort((a, b) => b.length - a.length)
      .map((run) => namesOf(run.join('-')).pascal);
  });
  return runs.find((run) => declared.some((name) => containsWords(name, run))) ?? runs[0];
}

/** The packages' common prefix, cut after the stem if it contains that. */
function baseOf(packages: string[], stem = ''): string | undefined {
  const [first = [], ...rest] = packages.map((name) => name.split('.'));
  const end = first.findIndex((part, at) => rest.some((other) => other[at] !== part));
  const common = end < 0 ? first : first.slice(0, end);
  return common.slice(0, common.lastIndexOf(namesOf(stem).flat) + 1 || undefined).join('.') || undefined;
}

function sourceOf(path: string, text: string, inner: string): Source | undefined {
  const isTest = /\/tests?\/|\.(test|spec)\./.test(inner);
  if (SCRIPT_FILE.test(path)) return { isTest, ...scriptSource(path, text) };
  return /\.(kts?|java)$/.test(path) ? { isTest, ...jvmSource(text) } : undefined;
}

function scriptSource(path: string, text: string): Omit<Source, 'isTest'> {
  const { tree } = parseScript(path, text);
  const nodes = nodesOf(tree);
  const ids = nodes.flatMap((node) =>
    node.type === 'ObjectProperty' && keyNameOf(node.key) === 'id' && node.value.type === 'StringLiteral'
      ? node.value.value
      : [],
  );
  const [, domain, toolMethod] = ids.map((id) => /^([a-z][a-zA-Z\d]*)_(\w+)$/.exec(id)).find(Boolean) ?? [];
  return {
    classes: nodes.flatMap((node) => (node.type === 'ClassDeclaration' && node.id ? node.id.name : [])),
    declared: declarationsOf(tree).map(({ name }) => name),
    imports: nodes
      .filter((node) => node.type === 'ImportDeclaration')
      .map(({ source, specifiers }) => ({
        from: source.value,
        names: specifiers.flatMap((each) => (each.type === 'ImportSpecifier' && keyNameOf(each.imported)) || []),
      })),
    domain,
    toolMethod,
  };
}

const STRING_OR_COMMENT = /""".*?(?:"""|$)|"(?:\\.|[^"\\\n])*"|\/\/[^\n]*|\/\*.*?(?:\*\/|$)/gs;

function jvmSource(text: string): Omit<Source, 'isTest'> {
  const withStrings = text.replace(STRING_OR_COMMENT, (match) => (match.startsWith('/') ? ' ' : match));
  const code = text.replace(STRING_OR_COMMENT, ' ');
  const all = (pattern: RegExp) => Array.from(code.matchAll(pattern), ([, name = '']) => name);
  const classes = all(/(?<!::)\b(?:class|interface|object)[ \t]+([A-Z]\w*)/g);
  return {
    package: all(/^[ \t]*package[ \t]+([\w.]+)/gm)[0],
    classes,
    declared: [...classes, ...all(/\bfun[ \t]+(\w+)\(/g)],
    imports: all(/^[ \t]*import[ \t]+(?:static[ \t]+)?([\w.]+\w)/gm).map((from) => ({
      from,
      names: from.split('.').slice(-1),
    })),
    domain: /\b(?:domain|DOMAIN)\b(?:\s*:\s*String)?(?:\s+get\(\))?\s*=\s*"(\w+)"/.exec(withStrings)?.[1],
    toolMethod: [/\bmethod\s*=\s*"(\w+)"/, /"(\w+)"\s*->/]
      .map((pattern) => pattern.exec(withStrings)?.[1])
      .find(Boolean),
  };
}
