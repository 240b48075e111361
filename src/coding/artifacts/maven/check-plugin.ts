// Checks a Kotlin plugin from its pom, its manifest and its syntax trees. Nothing is built or run.
import { posix } from 'node:path';
import { z } from 'zod';
import { checkJson, manifestSchema } from '../../../plugins/manifest.ts';
import { quote } from '../../../text/text.ts';
import { errorAt, type Finding, warningAt } from '../../findings.ts';
import { fullNameOf, isType, kotlinOutlineOf, membersOf } from '../../kotlin/outline.ts';
import { type KotlinType, KotlinTypes, kotlinTypeOf } from '../../kotlin/types.ts';
import { catchMalformed, type Json, readJsonManifest } from '../../repository/manifest.ts';
import { PLUGIN_MANIFEST } from '../../repository/maven/maven.ts';
import { type Element, elementsAt, readPom, textAt } from '../../repository/maven/pom.ts';
import type { CodingContext } from '../../tool.ts';
import { sourcesAt } from '../../workspace/sources.ts';
import type { CheckReport } from '../kit.ts';
import { unimplemented } from './contract.ts';
import { isPdk, KOTLIN_MANIFEST, lackedBy, reactorOf } from './projects.ts';

const schema = manifestSchema.pick({ version: true, description: true }).extend({
  name: z.string().min(1),
  dependsOn: z.array(z.string().min(1)).default([]),
  autoConfigurationClasses: z.array(z.string().min(1)).min(1).max(50),
});

interface OwnClass extends Required<KotlinType> {
  ancestry: KotlinType[];
  /** Whether it inherits from a type with this simple name. */
  is(name: string): boolean;
}

export async function checkKotlinPlugin(folder: string, context: CodingContext): Promise<CheckReport> {
  const { workspace, deadline } = context;
  const findings: Finding[] = [];
  const file = posix.join(folder, 'pom.xml');
  const pom = catchMalformed(findings, () => readPom(workspace, file));
  if (!pom) return { findings };
  findings.push(...checkPom(file, pom));

  const files = await workspace.list(deadline, folder);
  const own = files.filter((path) => path.startsWith(posix.join(folder, 'src/main/')));
  const types = new KotlinTypes(context);
  const classes = await classesIn(
    own.filter((path) => path.endsWith('.kt')),
    types,
    context,
    findings,
  );
  const manifest = catchMalformed(findings, () =>
    readJsonManifest(workspace, own.find((path) => PLUGIN_MANIFEST.test(path)) ?? posix.join(folder, KOTLIN_MANIFEST)),
  );
  if (manifest) findings.push(...checkManifest(manifest, workspace.read(manifest.path).text, pom, classes));

  const executors = classes.filter((each) => each.is('ToolExecutor') && isConcrete(each));
  if (executors.length === 0) findings.push(errorAt(file, 1, 'no Kotlin class of the plugin implements ToolExecutor'));
  findings.push(
    ...executors.flatMap(checkDomain),
    ...[...executors, ...classes.filter((each) => each.is('ToolMount') && isConcrete(each))].flatMap(checkMembers),
  );

  const notes = ['It was not compiled: coding_mvnBuild does that.'];
  const reactor = workspace.has('pom.xml') ? await reactorOf(context) : undefined;
  const project = reactor?.projects.find((each) => each.file === file);
  const [parent] = elementsAt(pom, 'parent');
  if (!reactor || !project || !parent || !reactor.named(project, parent))
    return { findings, notes: [...notes, 'Its parent is not in the workspace, so its dependencies were not checked.'] };
  const contracts = [...(await types.named('ToolMount')), ...(await types.named('ToolExecutor'))];
  const used = contracts.filter(({ fullName }) =>
    classes.some(({ ancestry }) => ancestry.some((each) => each.fullName === fullName)),
  );
  const line = elementsAt(pom, 'dependencies')[0]?.line ?? pom.line;
  for (const { groupId, artifactId } of lackedBy(
    reactor,
    project,
    used.flatMap(({ declared }) => declared?.outline.path ?? []),
  ))
    findings.push(
      errorAt(file, line, `it needs the dependency ${groupId}:${artifactId}, which its parent does not bring`),
    );
  return { findings, notes };
}

function checkPom(file: string, pom: Element): Finding[] {
  const at = (path: string, message: string) => errorAt(file, (elementsAt(pom, path)[0] ?? pom).line, message);
  const isLiteral = (path: string) => !textAt(pom, path)?.includes('${');
  return [
    ...(isPdk(textAt(pom, 'parent/artifactId'))
      ? []
      : [at('parent', 'its parent must be the PDK, whose artifactId ends in -pdk')]),
    ...(textAt(pom, 'artifactId') ? [] : [at('artifactId', 'it has no artifactId')]),
    ...['parent/version', 'version'].flatMap((path) =>
      isLiteral(path) ? [] : at(path, 'the version must be literal, such as 1.0.0'),
    ),
  ];
}

function checkManifest(json: Json, text: string, pom: Element, classes: OwnClass[]): Finding[] {
  const at = (keys: (string | number)[], message: string) => errorAt(json.path, json.line(...keys), message);
  const { value: manifest, flaws = [] } = checkJson(schema, text);
  if (!manifest) return flaws.map((flaw) => at(flaw.at, flaw.message));

  const stated = { name: textAt(pom, 'artifactId'), version: textAt(pom, 'version') ?? textAt(pom, 'parent/version') };
  const findings = (['name', 'version'] as const)
    .filter((key) => stated[key] && !stated[key].includes('${') && manifest[key] !== stated[key])
    .map((key) => at([key], `${key} must be ${quote(stated[key] ?? '')}, as in pom.xml`));
  if (manifest.dependsOn.includes(manifest.name)) findings.push(at(['dependsOn'], 'it depends on itself'));
  for (const [index, name] of manifest.autoConfigurationClasses.entries()) {
    const found = classes.find(({ fullName }) => fullName === name);
    if (!found)
      findings.push(at(['autoConfigurationClasses', index], `the plugin's Kotlin declares no class ${quote(name)}`));
    else if (!found.is('ToolMount')) findings.push(about(found, 'does not implement ToolMount'));
    else if (!isConcrete(found)) findings.push(about(found, 'is abstract, so Spring cannot create it'));
  }
  return findings;
}

async function classesIn(
  paths: string[],
  types: KotlinTypes,
  context: CodingContext,
  findings: Finding[],
): Promise<OwnClass[]> {
  const classes: OwnClass[] = [];
  for await (const source of sourcesAt(context, paths, (path, why) => findings.push(errorAt(path, 1, why)))) {
    const outline = await kotlinOutlineOf(source);
    // The grammar rejects some valid Kotlin too, so a parse failure is only a warning.
    if (outline.unparsedLine) findings.push(warningAt(source.path, outline.unparsedLine, 'this could not be parsed'));
    for (const declaration of outline.declarations.filter(isType)) {
      const ancestry = await types.ancestryOf(kotlinTypeOf(outline, declaration));
      const is = (name: string) => ancestry.slice(1).some(({ fullName }) => `.${fullName}`.endsWith(`.${name}`));
      classes.push({ fullName: fullNameOf(outline, declaration), declared: { outline, declaration }, ancestry, is });
    }
  }
  return classes;
}

const isConcrete = ({ declared: { declaration } }: OwnClass) =>
  ['class', 'object'].includes(declaration.kind) &&
  !declaration.modifiers.some((each) => each === 'abstract' || each === 'sealed');

const about = ({ declared: { outline, declaration } }: OwnClass, what: string) =>
  errorAt(outline.path, declaration.line, `${declaration.name} ${what}`);

/** Reports unimplemented members, unless a library's superclass or a delegate might implement them. */
function checkMembers(own: OwnClass): Finding[] {
  const isKnown = own.ancestry.every(({ declared }) => declared && !/ by /.test(declared.declaration.signature));
  return (isKnown ? unimplemented(own.ancestry) : []).map(({ signature }) =>
    about(own, `does not implement ${signature}`),
  );
}

function checkDomain(own: OwnClass): Finding[] {
  const { outline, declaration } = own.declared;
  const domain = membersOf(outline, declaration).find(({ name }) => name === 'domain');
  return domain && /^"\s*"$/.test(domain.value ?? '')
    ? [errorAt(outline.path, domain.line, 'its domain is empty')]
    : [];
}
