// What can be checked of the docs without a browser. `test/guides/` runs the guides' examples.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from '../../src/commands/parse.ts';
import { ROOT } from '../support/cli.js';
import { blocksOf, nodesOf, textOf } from '../support/markdown.js';

/** A copy of the sources that is no repository, as from an archive, has no list of tracked files. */
const isClone = existsSync(join(ROOT, '.git'));
const tracked = (pattern) =>
  execFileSync('git', ['ls-files', '-z', pattern], { cwd: ROOT, encoding: 'utf8' })
    .split('\0')
    .filter((path) => path && existsSync(join(ROOT, path)));

/** The anchors that GitHub gives a file's headings. */
function anchorsOf(nodes) {
  const counts = new Map();
  return nodes
    .filter(({ type }) => type === 'heading')
    .map((heading) => {
      const slug = textOf(heading)
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, '')
        .replaceAll(' ', '-');
      const earlier = counts.get(slug) ?? 0;
      counts.set(slug, earlier + 1);
      return earlier ? `${slug}-${earlier}` : slug;
    });
}

test.runIf(isClone)('every relative link leads to a file, and every anchor to a heading', () => {
  const pages = new Map(tracked('*.md').map((path) => [path, nodesOf(path)]));
  const resolves = (from, url) => {
    const [file, anchor] = url.split('#').map(decodeURIComponent);
    const path = file ? posix.join(posix.dirname(from), file) : from;
    if (!existsSync(join(ROOT, path))) return false;
    return (
      anchor === undefined || !path.endsWith('.md') || anchorsOf(pages.get(path) ?? nodesOf(path)).includes(anchor)
    );
  };
  const links = [...pages].flatMap(([path, nodes]) =>
    nodes.filter(({ url }) => url !== undefined && !/^[a-z]+:/.test(url)).map(({ url }) => [path, url]),
  );
  expect(links.length).toBeGreaterThan(100);
  expect(links.filter((link) => !resolves(...link)).map((link) => link.join(': '))).toEqual([]);
});

test.runIf(isClone)("the manual's commands that no test can run are at least valid", () => {
  const lines = ['README.md', ...tracked('docs/guides/*.md')]
    .flatMap(blocksOf)
    .filter(({ lang }) => lang === 'sh')
    .flatMap(({ value }) => value.split('\n'))
    .filter((line) => line.startsWith('surefoot '));
  expect(lines).not.toEqual([]);
  for (const line of lines) {
    const words = line.replace(/ +#.*/, '').match(/'[^']*'|\S+/g);
    expect(() => parse(words.slice(1).map((word) => word.replaceAll("'", ''))), line).not.toThrow();
  }
});

test("the README's example is one that a guide runs", () => {
  const transcripts = (path) => blocksOf(path).flatMap(({ lang, value }) => (lang === 'console' ? [value] : []));
  const [example] = transcripts('README.md');
  expect(transcripts('docs/guides/trust-a-verdict.md').join('\n')).toContain(example);
});

test.runIf(isClone)("what the panel's guide has in bold is what the panel says", () => {
  const words = ['src/extension/*words.ts', 'src/wording/*.ts', 'src/batches/words/*.ts']
    .flatMap(tracked)
    .map((path) => readFileSync(join(ROOT, path), 'utf8'));
  const named = nodesOf('docs/guides/use-the-panel.md')
    .filter(({ type }) => type === 'strong')
    .map(textOf);
  expect(named).not.toEqual([]);
  expect(named.filter((name) => !words.some((source) => source.includes(`'${name}'`)))).toEqual([]);
});
