// The repository's own Markdown files, for the tests that hold the docs to the product.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { ROOT } from './cli.js';

const within = (node) => [node, ...(node.children ?? []).flatMap(within)];

/** Every node of a file, in the order of its text. `path` starts at the repository's root. */
export const nodesOf = (path) => within(fromMarkdown(readFileSync(join(ROOT, path), 'utf8')));

export const textOf = (node) => node.value ?? node.children?.map(textOf).join('') ?? '';

/** The fenced blocks, each with its `lang`, the `meta` that follows that, and its `value`. */
export const blocksOf = (path) => nodesOf(path).filter(({ type }) => type === 'code');

/** The commands of a `console` block, each with the lines that are shown as its reply. */
export function commandsOf(transcript) {
  return transcript
    .replace(/ \\\n +/g, ' ')
    .split(/^\$ /m)
    .slice(1)
    .map((part) => part.trimEnd().split('\n'))
    .map(([command, ...shown]) => ({ command, shown }));
}
