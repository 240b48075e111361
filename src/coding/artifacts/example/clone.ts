// Copies an example under new names.
import { posix } from 'node:path';
import { SurefootError } from '../../../contracts/errors.ts';
import { escapeRegExp, quote } from '../../../text/text.ts';
import type { NewFile } from '../../workspace/gate.ts';
import { encodeTextFile } from '../../workspace/text.ts';
import { identifierWords, type Names, namesOf } from '../names.ts';
import type { Example } from './example.ts';
import { caseForms, exactRename, type RenameRule, rewriter } from './rewrite.ts';
import { containsWords, type ExampleNames, type Survey, TRAITS } from './survey.ts';

export interface Renames extends ExampleNames {
  /** Pairs of an old and a new name, which take precedence over every other rule. */
  explicit?: [string, string][];
}

/** URLs, hashes and embedded data are never renamed, since a name occurs in them only by chance. */
const OPAQUE: RenameRule = {
  pattern: 'https?://[^\\s\'"`<>)$]+|(?:sha\\d+-|;base64,)[\\w+/=]+',
  replace: (found) => found,
};
const SLUG = { before: '(?<![\\w-])', after: '(?![\\w-])' };
const QUOTED = { before: '(?<=["\'`])', after: '(?=["\'`])' };

export function clone(example: Example, found: Survey, renames: Renames): NewFile[] {
  const absent = TRAITS.find((trait) => renames[trait] !== undefined && !found.traits[trait]);
  if (absent) {
    throw new SurefootError('usage', `${absent}: the example has none`, {
      next: 'Give no renames to see what it has, or give renames: ["Old=New"].',
    });
  }
  const { stem: old = '' } = found.traits;
  const explicit = (renames.explicit ?? []).toSorted(([a], [b]) => b.length - a.length);
  const rules = explicit.flatMap(([from, to]) => {
    const rule = explicitRule(from, to, found);
    const pattern = new RegExp(rule.pattern);
    if (!example.files.some(({ path, decoded }) => pattern.test(path) || pattern.test(decoded?.text ?? '')))
      throw new SurefootError('usage', `renames: the example has no ${quote(from, 100)}`);
    return { rule, isStem: from !== to && namesOf(from).pascal === old };
  });
  // An explicit Seo=Weather also changes the stem, from which the domain and the packages are derived.
  const renamed = rules.length > 0 ? rewriter(rules.map(({ rule }) => rule))(old) : old;
  const stem = renamed !== old ? renamed : (renames.stem ?? stemBy(renames.className, found.traits));
  const names = stem === undefined ? undefined : namesOf(stem);
  const first = rules.filter(({ isStem }) => !isStem || renamed === old).map(({ rule }) => rule);
  return rewritten(example, found, [OPAQUE, ...first, ...rulesOf(found, settled(found, renames, names), names)]);
}

/** The example's files with a placeholder wherever a rename would apply. */
export function skeleton(example: Example, found: Survey): NewFile[] {
  const placeholders = Object.fromEntries(TRAITS.map((trait) => [trait, `{${trait}}`]));
  const stem = { pascal: '{Stem}', constant: '{STEM}', title: '{Stem}' };
  const lower = { camel: '{stem}', kebab: '{stem}', snake: '{stem}', flat: '{stem}' };
  return rewritten(example, found, [OPAQUE, ...rulesOf(found, placeholders, { ...stem, ...lower })]);
}

function explicitRule(from: string, to: string, { traits, packages }: Survey): RenameRule {
  if (packages.length > 0 && `${from}${to}`.includes('.') && packages.some((name) => `${name}.`.startsWith(`${from}.`)))
    return packageRule(from, to);
  if (![from, to].every((name) => /^[A-Za-z][\w-]*$/.test(name)) || from === to) return exactRename(from, to);
  const forms = caseForms(from, namesOf(to), containsWords(traits.stem ?? '', from) ? 'part' : 'whole');
  const isExact = (found: string) => found === from && identifierWords(from).length > 1;
  return { ...forms, replace: (found, place) => (isExact(found) ? to : forms.replace(found, place)) };
}

/** The stem that a new class name implies: Weather, when SeoService becomes WeatherService. */
function stemBy(className: string | undefined, { className: old = '', stem }: ExampleNames): string | undefined {
  if (!className || !stem || !containsWords(old, stem)) return undefined;
  const [start = '', end = ''] = `-${namesOf(old).kebab}-`.split(`-${namesOf(stem).kebab}-`);
  const given = `-${namesOf(className).kebab}-`;
  return (
    (given.startsWith(`${start}-`) && given.endsWith(`-${end}`) && given.slice(start.length + 1, -end.length - 1)) ||
    undefined
  );
}

/** Fills in the names that were not given, by deriving each from the stem. */
function settled({ traits: old, packages }: Survey, given: ExampleNames, stem: Names | undefined): ExampleNames {
  const follow = (name: string | undefined, form: keyof Names) =>
    name && stem && old.stem
      ? rewriter([caseForms(old.stem, { ...stem, camel: stem[form], kebab: stem[form], snake: stem[form] }, 'part')])(
          name,
        )
      : name;
  // Where the plugin and its package share a name, renaming one renames both.
  const name = old.pluginName === old.artifactId ? (given.pluginName ?? given.artifactId) : undefined;
  const scope = given.basePackage && packages.length === 0 ? given.basePackage.replace(/^@?/, '@') : given.basePackage;
  return {
    className: given.className,
    toolMethod: given.toolMethod ?? follow(old.toolMethod, 'camel'),
    domain: given.domain ?? follow(old.domain, 'flat'),
    basePackage: scope ?? (packages.length > 0 ? follow(old.basePackage, 'flat') : old.basePackage),
    pluginName: given.pluginName ?? name ?? follow(old.pluginName, 'kebab'),
    artifactId: given.artifactId ?? name ?? follow(old.artifactId, 'kebab'),
  };
}

function rulesOf(
  { traits: old, packages, declared, foreign }: Survey,
  to: ExampleNames,
  stem: Names | undefined,
): RenameRule[] {
  const rules = foreign.toSorted((a, b) => b.length - a.length).map((name) => exactRename(name, name, SLUG));
  const add = (trait: keyof ExampleNames, make: (from: string, to: string) => RenameRule[]) => {
    if (old[trait] && to[trait]) rules.push(...make(old[trait], to[trait]));
  };
  const stemmed = old.stem && stem ? [caseForms(old.stem, stem, 'part')] : [];

  add('basePackage', (from, base) => {
    if (packages.length === 0) return [exactRename(from, base, { after: '(?=/)' })];
    const flat = old.stem && stem ? rewriter([exactRename(namesOf(old.stem).flat, stem.flat)]) : String;
    return [...packages, from]
      .toSorted((a, b) => b.length - a.length)
      .map((name) => packageRule(name, base + flat(name.slice(from.length))));
  });
  // A one-word name may also be the domain or the stem, so it is renamed only where it names a package.
  const packageName = (from: string, name: string) => [
    exactRename(
      from,
      name,
      from.includes('-') ? SLUG : { ...SLUG, before: '(?<="name":\\s?"(?:@[\\w.-]{1,99}/)?|<artifactId>)' },
    ),
  ];
  add('pluginName', packageName);
  add('artifactId', packageName);
  add('domain', (from, domain) => {
    const joints = old.toolMethod ? ['_', '.'] : [];
    const ids = joints.map((joint) => exactRename(from + joint + old.toolMethod, domain + joint + to.toolMethod));
    const [variable, renamed] = [`${from}_${old.toolMethod}`, `${domain}_${to.toolMethod}`];
    const isRenamed = old.toolMethod && to.toolMethod !== old.toolMethod && /^\w+$/.test(renamed);
    const variables = isRenamed ? [exactRename(namesOf(variable).camel, namesOf(renamed).camel)] : [];
    return [...ids, ...variables, exactRename(from, domain, QUOTED)];
  });
  add('toolMethod', (from, method) => [
    exactRename(from, method, QUOTED),
    ...(packages.length > 0 && declared.includes(from) ? [exactRename(from, method, { after: '(?=\\()' })] : []),
  ]);
  add('className', (from, name) => [
    exactRename(from, name, { after: '(?![a-z])' }),
    ...(/^\w+$/.test(name) && identifierWords(from).length > 1 ? [caseForms(from, namesOf(name), 'part')] : []),
  ]);
  return [...rules, ...stemmed];
}

/** Renames a package both in its dotted form and as a path of folders. */
function packageRule(from: string, to: string): RenameRule {
  const [dotted, nested] = [from, from.replaceAll('.', '/')].map(escapeRegExp);
  return {
    pattern: `(?<![\\w.])(?:${dotted}|${nested})(?![\\w-])`,
    replace: (found, { isPath }) => (isPath || found.includes('/') ? to.replaceAll('.', '/') : to),
  };
}

function rewritten({ path: root, files }: Example, { packages }: Survey, rules: RenameRule[]): NewFile[] {
  const rewrite = rewriter(rules);
  // The example's parent folders keep their names, except those that spell its package.
  const around = `${posix.dirname(root)}/`.replace(/^\.\/$/, '');
  const [sourceRoot] = (packages.length > 0 && /^(.*\/)?src\/\w+\/(kotlin|java)\//.exec(around)) || [];
  const kept = sourceRoot ?? around;
  const clones = files.map(({ path, bytes, mode, decoded }) => ({
    path: kept + rewrite(path.slice(kept.length), true),
    content: decoded ? encodeTextFile({ ...decoded, text: rewrite(decoded.text) }) : bytes,
    mode,
  }));
  const twice = clones.find(({ path }, at) => clones.findIndex((other) => other.path === path) !== at);
  if (twice) throw new SurefootError('usage', `the renames give two files the path ${quote(twice.path, 200)}`);
  return clones;
}
