// Prints the changelog's section for a tag, and fails unless that tag names the package's version.
import { readFileSync } from 'node:fs';

const read = (name) => readFileSync(new URL(`../${name}`, import.meta.url), 'utf8');

function fail(message) {
  console.error(message);
  process.exit(1);
}

const [tag] = process.argv.slice(2);
const { version } = JSON.parse(read('package.json'));
if (tag !== `v${version}`) fail(`package.json has the version ${version}, so the tag must be v${version}.`);

const sections = read('CHANGELOG.md').split(/^## /m);
const notes = sections
  .find((section) => section.split(/\s/, 1)[0] === version)
  ?.replace(/.*/, '')
  .trim();
if (!notes) fail(`CHANGELOG.md has nothing under "## ${version}".`);
console.log(notes);
