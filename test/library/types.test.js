// The library's types are written by hand, so that their declarations stand alone. They must keep up with the registry.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ACTIONS } from '../../src/driver/actions/index.ts';
import { expectSchema } from '../../src/driver/expectations/index.ts';
import { BROWSER_FLAGS } from '../../src/hosts/node/choice.ts';
import { kebab } from '../../src/tools/spell.ts';
import { ROOT } from '../support/cli.js';

const source = readFileSync(join(ROOT, 'src', 'library', 'types.ts'), 'utf8');
const declaration = (name) => new RegExp(`^export \\w+ ${name} .*?^[})]`, 'ms').exec(source)[0];
const keysOf = (name) => declaration(name).match(/(?<=^ {2})\w+(?=\?:)/gm);

test('Action names every action, each with its switches', () => {
  const forms = [...declaration('Action').matchAll(/\{ do: ([^;}]+)(.*)\}/g)].flatMap(([, names, rest]) =>
    names.match(/\w+/g).map((name) => [name, rest.match(/\w+(?=\?: boolean)/g) ?? []]),
  );
  expect(Object.fromEntries(forms)).toEqual(
    Object.fromEntries(ACTIONS.map(({ name, switches = {} }) => [name, Object.keys(switches)])),
  );
});

test('Expect names every expectation', () => {
  expect(keysOf('Expect').sort()).toEqual(Object.keys(expectSchema.shape).sort());
});

test('Options names every choice of browser', () => {
  expect(keysOf('Options').map(kebab)).toEqual(expect.arrayContaining(BROWSER_FLAGS.map(({ name }) => name)));
});
