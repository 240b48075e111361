// The notices that the bundled libraries' licences ask for. A library under any other licence fails the build.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const NOTICES_FILE = 'THIRD-PARTY-NOTICES.txt';

/** MPL-2.0 asks only that changes to its own files are shared, and those are bundled unchanged. */
const ALLOWED = new Set([
  ...['0BSD', 'Apache-2.0', 'BlueOak-1.0.0', 'BSD-2-Clause', 'BSD-3-Clause', 'CC0-1.0'],
  ...['ISC', 'MIT', 'MIT-0', 'MPL-2.0', 'Unlicense'],
]);

const LEGAL_FILE = /^(licen[cs]e|copying|notice)\b/i;
const COPYRIGHT_LINE = /^\W*Copyright\b.*(\d{4}|\([cC]\)|©).*$/gm;
const RULE = `\n\n${'-'.repeat(80)}\n\n`;

/** `files` are the paths of all that a bundle was made of. */
export function noticesFor(files) {
  const folders = new Set(
    files.flatMap((file) => /^\0?(.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+)/.exec(file)?.[1] ?? []),
  );
  const libraries = [...folders].filter((folder) => existsSync(join(folder, 'package.json'))).map(libraryIn);
  const refused = libraries.filter(({ license }) => !isAllowed(license));
  if (refused.length > 0) {
    const names = refused.map(({ title }) => title).join(', ');
    throw new Error(`These may not be bundled: ${names}. Take another library, or see ALLOWED in scripts/notices.js.`);
  }

  // Most texts differ only in their copyright lines, so each is printed once, below those of all its libraries.
  const groups = new Map();
  for (const { title, text } of libraries.sort((a, b) => a.title.localeCompare(b.title, 'en'))) {
    const terms = text
      .replace(COPYRIGHT_LINE, '')
      .replace(/\n{3,}/g, '\n\n')
      .trim();
    const key = terms.replace(/\W+/g, '');
    const group = groups.get(key) ?? { holders: new Set(), terms };
    group.holders.add([title, ...(text.match(COPYRIGHT_LINE) ?? []).map((line) => line.trim())].join('\n  '));
    groups.set(key, group);
  }
  const sections = [...groups.values()].map(({ holders, terms }) => `${[...holders].join('\n')}\n\n${terms}`);
  const lead = 'Surefoot bundles these libraries. The source of each is on npm, under its name and version.';
  return `${[lead, ...sections].join(RULE)}\n`;
}

/** An SPDX expression, such as "(MIT OR GPL-3.0)". */
function isAllowed(expression) {
  const choices = expression.replace(/[()]/g, '').split(' OR ');
  return choices.some((choice) => choice.split(' AND ').every((id) => ALLOWED.has(id)));
}

function libraryIn(folder) {
  const {
    name,
    version,
    license = 'no licence',
    author,
  } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && LEGAL_FILE.test(entry.name))
    .map((entry) => readFileSync(join(folder, entry.name), 'utf8').replaceAll('\r', ''));
  const by = texts.length === 0 && author ? `, by ${author.name ?? author}` : '';
  const text = texts.join('\n\n') || 'These come with no licence file. The standard text of the named licence holds.';
  return { title: `${name} ${version} (${license})${by}`, license, text };
}
