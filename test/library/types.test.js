// The library's options are written by hand, and must keep up with the command line's.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BROWSER_FLAGS } from '../../src/hosts/node/choice.ts';
import { kebab } from '../../src/tools/spell.ts';
import { ROOT } from '../support/cli.js';

const source = readFileSync(join(ROOT, 'src', 'library', 'types.ts'), 'utf8');
const declaration = (name) => new RegExp(`^export \\w+ ${name} .*?^[})]`, 'ms').exec(source)[0];
const keysOf = (name) => declaration(name).match(/(?<=^ {2})\w+(?=\?:)/gm);

test('Options names every choice of browser', () => {
  // An option for a flag that repeats may be in the plural.
  const names = keysOf('Options').map(kebab);
  const isNamed = ({ name, repeats }) => names.includes(name) || (repeats && names.includes(`${name}s`));
  expect(BROWSER_FLAGS.filter((flag) => !isNamed(flag))).toEqual([]);
});
