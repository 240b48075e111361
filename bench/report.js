// docs/benchmark.md, of which each benchmark writes its own part.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { arch, availableParallelism, cpus, totalmem, type } from 'node:os';
import { join } from 'node:path';
import { chromePath, ROOT } from '../test/support/cli.js';

const FILE = join(ROOT, 'docs', 'benchmark.md');

export function machine() {
  const browser = /\D+[\d.]+/.exec(execFileSync(chromePath(), ['--version'], { encoding: 'utf8', stdio: 'pipe' }));
  const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
  const hardware = `${cpus()[0]?.model ?? 'An unknown processor'}, ${availableParallelism()} cores, ${memory}`;
  return `${hardware}, ${type()} ${arch()}, Node ${process.versions.node}, ${browser}`;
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
