// Kotlin source files, laid out as Maven expects them.
import { posix } from 'node:path';
import { harmless } from '../../../text/text.ts';

export interface KotlinClass {
  package: string;
  name: string;
  /** Fully qualified names. */
  imports?: string[];
  code: string;
}

const KEYWORDS = new Set(
  `as break class continue do else false for fun if in interface is null object package return super this throw true try
  typealias typeof val var when while`.split(/\s+/),
);

export const identifier = (name: string) => (KEYWORDS.has(name) ? `\`${name}\`` : name);

const dotted = (name: string) => name.split('.').map(identifier).join('.');

const packageOf = (fullName: string) => fullName.slice(0, Math.max(0, fullName.lastIndexOf('.')));

export const qualified = (of: KotlinClass) => [of.package, of.name].filter(Boolean).join('.');

/** Any text as a Kotlin string. Kotlin has no `\f`, and a `$` would start a template. */
export const kotlinString = (text: string) =>
  harmless(JSON.stringify(text)).replace(/\\.|\$/g, (found) => ({ '\\f': '\\u000c', $: '\\$' })[found] ?? found);

export function kotlinFile(module: string, sourceSet: 'main' | 'test', of: KotlinClass) {
  const imports = [...new Set(of.imports)].filter((name) => packageOf(name) !== of.package).sort();
  const parts = [
    of.package && `package ${dotted(of.package)}`,
    imports.map((name) => `import ${dotted(name)}`).join('\n'),
    of.code,
  ];
  return {
    path: posix.join(module, 'src', sourceSet, 'kotlin', ...of.package.split('.'), `${of.name}.kt`),
    content: `${parts.filter(Boolean).join('\n\n')}\n`,
  };
}

/** A JUnit 5 test class for `subject`. Each case maps a function's name to its lines. */
export function testOf(
  subject: Omit<KotlinClass, 'code'>,
  cases: Record<string, string[]>,
  imports: string[] = [],
): KotlinClass {
  const name = `${subject.name}Test`;
  const functions = Object.entries(cases).map(
    ([title, lines]) =>
      `    @Test\n    fun \`${title}\`() {\n${lines.map((line) => `        ${line}\n`).join('')}    }`,
  );
  const code = `class ${name} {\n${functions.join('\n\n')}\n}`;
  const assertions = (code.match(/\bassert[A-Z]\w+/g) ?? []).map((each) => `org.junit.jupiter.api.Assertions.${each}`);
  return { package: subject.package, name, imports: [...imports, ...assertions, 'org.junit.jupiter.api.Test'], code };
}
