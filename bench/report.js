// docs/benchmark.md, of which each benchmark writes its own part.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { arch, availableParallelism, cpus, totalmem, type } from 'node:os';
import { join } from 'node:path';
import { chromePath, ROOT } from '../test/support/cli.js';
import { TOOLS, versionOf } from './peers/tools.js';

const FILE = join(ROOT, 'docs', 'benchmark.md');

export function machine() {
  const browser = /\D+[\d.]+/.exec(execFileSync(chromePath(), ['--version'], { encoding: 'utf8', stdio: 'pipe' }));
  const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
  const hardware = `${cpus()[0]?.model ?? 'An unknown processor'}, ${availableParallelism()} cores, ${memory}`;
  return `${hardware}, ${type()} ${arch()}, Node ${process.versions.node}, ${browser}`;
}

export function describeSetup() {
  const packages = [...new Set(Object.values(TOOLS).flatMap((tool) => tool.package ?? []))];
  const peers = listOf(packages.map((name) => `\`${name}@${versionOf(name)}\``));
  return [`Everything was measured on one machine: ${machine()}. The peers are ${peers}.`];
}

export const listOf = (words) => new Intl.ListFormat('en-GB').format(words);
export const bullets = (lines) => lines.map((line) => `- ${line}`).join('\n');
export const count = (number) => Math.round(number).toLocaleString('en');

export function ratio(ours, theirs) {
  const value = ours / theirs;
  return `${value.toFixed(value < 0.1 ? 3 : 2)}×`;
}

/** The start of an error's message, fit for a line of the page. */
export function reasonOf({ message }) {
  const [sentence] = message.trim().split(/\n|(?<=\.) /);
  return `\`${sentence.slice(0, 160).replaceAll('`', "'")}\``;
}

/** The first row is the head. */
export function table(rows) {
  const widths = rows[0].map((_, column) => Math.max(3, ...rows.map((cells) => String(cells[column]).length)));
  const line = (cells) => `| ${cells.map((cell, column) => String(cell).padEnd(widths[column])).join(' | ')} |`;
  return rows
    .toSpliced(
      1,
      0,
      widths.map((width) => '-'.repeat(width)),
    )
    .map(line)
    .join('\n');
}

/** `blocks` are paragraphs, headings and tables. */
export function writePart(name, blocks) {
  const text = blocks.join('\n\n');
  const part = new RegExp(`(<!-- ${name} -->\\n).*(<!-- /${name} -->)`, 's');
  writeFileSync(
    FILE,
    readFileSync(FILE, 'utf8').replace(part, (_, start, end) => `${start}\n${text}\n\n${end}`),
  );
  console.log(text);
}
