import { cpSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { caseForms, rewriter } from '../../src/coding/artifacts/example/rewrite.ts';
import { namesOf } from '../../src/coding/artifacts/names.ts';
import { stateOf, testWith, useWorkspace } from './support.js';

const workspace = useWorkspace();

const layExample = () =>
  cpSync(new URL('../../examples/seo-plugin', import.meta.url), join(workspace.root, 'seo-plugin'), {
    recursive: true,
  });

async function cloned(path, renames) {
  const { data } = await workspace.must('scaffoldFromExample', { path, ...renames });
  return Object.fromEntries(data.files.map((file) => [file.path, file.content]));
}

const MAIN = 'kit-seo/src/main/kotlin/com/acme/seo';
const KOTLIN = {
  'kit-seo/pom.xml':
    '<project><parent><artifactId>kit-pdk</artifactId></parent><artifactId>kit-seo</artifactId></project>',
  'kit-seo/src/main/resources/plugin.json':
    '{ "name": "kit-seo", "autoConfigurationClasses": ["com.acme.seo.tools.SeoToolExecutor"] }',
  [`${MAIN}/service/SeoService.kt`]:
    'package com.acme.seo.service\n\nclass SeoService { fun audit(baseOffset: Int) = audited }',
  [`${MAIN}/tools/SeoToolExecutor.kt`]: `package com.acme.seo.tools
import com.acme.seo.service.SeoService
import org.other.seo.SeoScore
// class Fake { val domain = "fake" }
class SeoToolExecutor(val seoService: SeoService, score: SeoScore) {
  val domain = "seo"
  fun call(method: String) = when (method) { "audit" -> seoService.audit(0) }
}`,
  'kit-seo/target/classes/Seo.txt': 'built',
};

test('with no renames it lists the names, and shows a skeleton', async () => {
  layExample();
  workspace.lay(KOTLIN);
  const npm = await workspace.must('scaffoldFromExample', { path: 'seo-plugin' });
  expect(npm.data.found).toEqual({
    stem: 'Seo',
    domain: 'seo',
    toolMethod: 'check',
    artifactId: 'seo-plugin',
    pluginName: 'seo-plugin',
  });
  expect(npm.body).toContain("id: '{domain}_{toolMethod}'");
  expect(npm.body).toContain("import { read{Stem}Facts } from './{stem}-facts.js'");
  expect(npm.body).not.toMatch(/seo/i);

  const kotlin = await workspace.must('scaffoldFromExample', { path: 'kit-seo' });
  expect(kotlin.data.found).toEqual({
    basePackage: 'com.acme.seo',
    className: 'SeoToolExecutor',
    stem: 'Seo',
    domain: 'seo',
    toolMethod: 'audit',
    artifactId: 'kit-seo',
    pluginName: 'kit-seo',
  });
  expect(kotlin.body).toContain(
    '==> "{pluginName}/src/main/kotlin/{basePackage}/tools/{className}.kt"\npackage {basePackage}.tools',
  );
});

testWith('bwrap')('the example plugin under a new stem builds, validates and passes its test', async () => {
  layExample();
  await workspace.must('scaffoldFromExample', { path: 'seo-plugin', stem: 'LinkAudit', write: true });
  const folder = 'link-audit-plugin';
  expect(JSON.stringify(stateOf(join(workspace.root, folder)))).not.toMatch(/seo/i);
  await workspace.must('build', { module: folder });
  expect((await workspace.must('validate', { type: 'plugin', path: folder })).text).toContain('mounts linkaudit_check');
  expect((await workspace.must('shell', { command: 'npm test', workingDir: folder })).text).toMatch(/pass 12/);
});

test('in Kotlin, sub-packages keep their suffix and siblings follow the class', async () => {
  workspace.lay(KOTLIN);
  const renames = { basePackage: 'io.sky', className: 'WeatherToolExecutor', domain: 'sky', toolMethod: 'forecast' };
  expect(await cloned('kit-seo', renames)).toEqual({
    'kit-weather/pom.xml': KOTLIN['kit-seo/pom.xml'].replace('kit-seo', 'kit-weather'),
    'kit-weather/src/main/resources/plugin.json':
      '{ "name": "kit-weather", "autoConfigurationClasses": ["io.sky.tools.WeatherToolExecutor"] }',
    'kit-weather/src/main/kotlin/io/sky/service/WeatherService.kt':
      'package io.sky.service\n\nclass WeatherService { fun forecast(baseOffset: Int) = audited }',
    'kit-weather/src/main/kotlin/io/sky/tools/WeatherToolExecutor.kt': `package io.sky.tools
import io.sky.service.WeatherService
import org.other.seo.SeoScore
// class Fake { val domain = "fake" }
class WeatherToolExecutor(val weatherService: WeatherService, score: SeoScore) {
  val domain = "sky"
  fun call(method: String) = when (method) { "forecast" -> weatherService.forecast(0) }
}`,
  });
});

test('one Kotlin file moves with its package, and Old=New wins over the stem', async () => {
  workspace.lay(KOTLIN);
  const files = await cloned(`${MAIN}/tools/SeoToolExecutor.kt`, {
    stem: 'link-check',
    renames: ['SeoService=URLFetcher'],
  });
  const text = files['kit-seo/src/main/kotlin/com/acme/linkcheck/tools/LinkCheckToolExecutor.kt'];
  expect(text).toContain('import com.acme.linkcheck.service.URLFetcher');
  expect(text).toContain('class LinkCheckToolExecutor(val urlFetcher: URLFetcher');
});

test('each case form is kept, and what only looks like the stem is left alone', async () => {
  const same =
    "import { NextSeo } from 'next-seo';\nlet baseOffset, Seoul, SEOUL, museo; // https://example.com/seo sha512-aSeo+b\n";
  const renamed = (pascal, camel, kebab, snake, constant) =>
    `import { a } from './${kebab}.js';\nexport class ${pascal}Report {}\nconst ${camel} = [my${pascal}, ${camel}Id, ${snake}_id, MAX_${constant}_AGE, 'x-${kebab}'];`;
  workspace.lay({ 'src/seo-report.ts': `${same}${renamed('Seo', 'seo', 'seo', 'seo', 'SEO')} SEOTool` });
  expect(await cloned('src/seo-report.ts', { renames: ['Seo=LinkCheck'] })).toEqual({
    'src/link-check-report.ts': `${same}${renamed('LinkCheck', 'linkCheck', 'link-check', 'link_check', 'LINK_CHECK')} LinkCheckTool`,
  });
});

test('binary files, encodings and line ends are kept, and build output is left behind', async () => {
  const [image, wide] = [Buffer.from('\0\x01seo\xff', 'latin1'), (text) => Buffer.from(`\ufeff${text}\r\n`, 'utf16le')];
  const made = { 'seo/dist/seo.js': '', 'seo/seo.log': '', '.gitignore': '*.log' };
  workspace.lay({
    'seo/seo.png': image,
    'seo/notes.txt': wide('Seo'),
    'seo/src/build/seo.ts': 'const seo = 1;',
    ...made,
  });
  const { data } = await workspace.must('scaffoldFromExample', { path: 'seo', stem: 'Tea', write: true });
  expect(data.files.map(({ path }) => path)).toEqual(['tea/notes.txt', 'tea/tea.png', 'tea/src/build/tea.ts']);
  expect([workspace.read('tea/tea.png', null), workspace.read('tea/notes.txt', null)]).toEqual([image, wide('Tea')]);
});

test('renaming a stem and renaming it back gives the same text', () => {
  const [from, to] = ['seo-check', 'tea-pot-lid'].map(namesOf);
  const pieces = fc.constantFrom(
    from.pascal,
    from.camel,
    from.kebab,
    from.snake,
    from.constant,
    'base',
    'Offset',
    '_',
    '-',
    '/',
    ' ',
    '.',
  );
  const [there, back] = [rewriter([caseForms(from.kebab, to, 'part')]), rewriter([caseForms(to.kebab, from, 'part')])];
  const property = fc.property(fc.array(pieces), (parts) => {
    expect(back(there(parts.join('')))).toBe(parts.join(''));
  });
  fc.assert(property, { seed: 8 });
});

test.each([
  [{ path: 'none' }, 'there is no "none"'],
  [{ path: 'binary' }, 'is binary'],
  [{ path: 'empty' }, 'has no files'],
  [{ path: 'large' }, 'more than 500 files or 5 MB'],
  [{ path: 'seo', stem: undefined }, 'nothing to rename'],
  [{ path: 'seo', stem: 'Taken' }, 'in the way'],
  [{ path: 'seo', stem: 'Seo' }, "the example's own path"],
  [{ path: 'seo', domain: 'tea' }, 'domain: the example has none'],
  [{ path: 'seo', renames: ['Sea=Tea'] }, 'the example has no "Sea"'],
  [{ path: 'seo', renames: ['seo=a/../../b'] }, 'must be Old=New'],
  [{ path: 'seo', renames: ['one=two'] }, 'two files the path'],
])('it refuses %j, and changes nothing', async (request, cause) => {
  const files = { 'seo/one.ts': 'class Seo {}', 'seo/two.ts': 'broken (', 'taken/two.ts': '' };
  workspace.lay({
    ...files,
    binary: Buffer.from([0]),
    empty: {},
    'large/a.ts': request.path === 'large' ? 'a'.repeat(5_000_001) : '',
  });
  const before = workspace.state();
  const { exit, text } = await workspace.call('scaffoldFromExample', { stem: 'Tea', ...request, write: true });
  expect(text).toContain(cause);
  expect(exit).not.toBe(0);
  expect(workspace.state()).toEqual(before);
});
