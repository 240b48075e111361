// Checks the imports under src/, type imports included, against src/layers.json. That table has, from the top down,
// each folder and those that it may import. A folder that is not in it belongs to the nearest one around it that is.
import { readdirSync, readFileSync } from 'node:fs';
import { posix, sep } from 'node:path';
import { parse } from '@babel/parser';
import { traverseFast } from '@babel/types';

/** These reach the browser only through the layers below them. */
const WITHOUT_CDP = ['driver/actions', 'driver/widgets'];
const CDP_METHOD = /^[A-Z][A-Za-z]+\.[a-z][A-Za-z]+$/;

const root = process.argv[2] ?? 'src';
const table = JSON.parse(readFileSync(`${root}/layers.json`, 'utf8'));
const layers = Object.keys(table);

function layerOf(path) {
  if (Object.hasOwn(table, path)) return path;
  return path.includes('/') ? layerOf(posix.dirname(path)) : undefined;
}

function scan(file) {
  const plugins = [['typescript', { dts: file.endsWith('.d.ts') }], ...(file.endsWith('x') ? ['jsx'] : [])];
  const options = { sourceType: 'module', plugins, createImportExpressions: true };
  const found = { imports: [], cdpMethods: [] };
  traverseFast(parse(readFileSync(`${root}/${file}`, 'utf8'), options), (node) => {
    const source = (node.type === 'TSImportType' ? node.argument : node.source)?.value;
    if (source?.startsWith('.')) found.imports.push(posix.join(posix.dirname(file), source));
    if (node.type === 'StringLiteral' && CDP_METHOD.test(node.value)) found.cdpMethods.push(node.value);
  });
  return found;
}

const problems = [];
const used = new Set();
const files = readdirSync(root, { recursive: true }).map((file) => file.replaceAll(sep, '/'));
for (const file of files.filter((each) => /\.tsx?$/.test(each)).sort()) {
  const layer = layerOf(file);
  if (!layer) {
    problems.push(`${file} is in no layer`);
    continue;
  }
  const { imports, cdpMethods } = scan(file);
  for (const path of imports) {
    const other = layerOf(path);
    if (path.startsWith('../') || other === layer) continue;
    used.add(`${layer} ${other}`);
    if (!table[layer].includes(other)) problems.push(`${file} imports ${path}, but ${layer} may not import ${other}`);
  }
  if (WITHOUT_CDP.includes(layer))
    for (const method of cdpMethods) problems.push(`${file} calls ${method}, but ${layer} may not speak CDP`);
}

// If every allowance points down the table, there can be no cycle.
for (const [at, layer] of layers.entries()) {
  for (const other of table[layer]) {
    if (layers.indexOf(other) <= at) problems.push(`${layer} may import ${other}, which is not below it`);
    else if (!used.has(`${layer} ${other}`)) problems.push(`${layer} may import ${other}, but does not`);
  }
}

if (problems.length > 0) {
  console.error([...problems, `Move the code to a layer that may use it, or change ${root}/layers.json.`].join('\n'));
  process.exitCode = 1;
}
