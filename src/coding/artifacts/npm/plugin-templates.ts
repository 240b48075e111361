// The entry and the test that a new plugin starts from. Its other files are those of the example plugin.
import { harmless } from '../../../text/text.ts';
import { namesOf } from '../names.ts';

export interface PluginSources {
  entry: string;
  test: string;
}

const TEST_IMPORTS = `import assert from 'node:assert/strict';
import { test } from 'node:test';
import plugin from '../dist/index.js';
`;

/** Any text as a TypeScript string in single quotes. */
export function singleQuoted(text: string): string {
  const escaped = harmless(JSON.stringify(text)).slice(1, -1);
  return `'${escaped.replace(/\\.|'/g, (found) => ({ '\\"': '"', "'": "\\'" })[found] ?? found)}'`;
}

export function blankTemplate(id: string, description: string): PluginSources {
  const constant = namesOf(id).camel;
  return {
    entry: `import type { Plugin, Tool } from './surefoot.js';

const ${constant}: Tool<{ selector: string }> = {
  id: '${id}',
  description: ${singleQuoted(description)},
  parameters: {
    type: 'object',
    properties: { selector: { type: 'string', description: 'CSS', default: 'h1' } },
  },
  // Make it 'act' to click or type with context.call('page_act', …).
  risk: 'read',

  async run({ selector }, context) {
    const texts = await context.read(
      (css) => [...document.querySelectorAll(css)].map((element) => element.textContent.trim()),
      selector,
    );
    return { lines: [\`\${texts.length} found\`, ...texts], data: { texts } };
  },
};

export default { tools: [${constant}] } satisfies Plugin;
`,
    test: `${TEST_IMPORTS}
test('it reports what it reads', async () => {
  const answer = await plugin.tools[0].run({ selector: 'h1' }, { read: async () => ['Teas'] });
  assert.deepEqual(answer, { lines: ['1 found', 'Teas'], data: { texts: ['Teas'] } });
});
`,
  };
}

export function adapterTemplate(name: string): PluginSources {
  return {
    entry: `import type { Adapter, Plugin } from './surefoot.js';

// It sets a control such as <star-rating value="2"><button data-value="1">★</button>…</star-rating>.
const adapter: Adapter<HTMLElement> = {
  name: '${name}',
  // It is asked about every control, before Surefoot's own adapters, so keep this narrow.
  fits: ({ tag }) => tag === 'star-rating',
  set: (field, [value]) => field.click(\`[data-value=\${JSON.stringify(value)}]\`),
  // This runs in the page. The action is verified if it returns the value that was asked for.
  readBack: (control) => control.getAttribute('value') ?? '',
};

export default { adapters: [adapter] } satisfies Plugin;
`,
    test: `${TEST_IMPORTS}
const [adapter] = plugin.adapters;

test('it fits only its own control', () => {
  assert.equal(adapter.fits({ tag: 'star-rating' }, 'fill', ['3']), true);
  assert.equal(adapter.fits({ tag: 'input' }, 'fill', ['3']), false);
});

test('it clicks the part that has the value', async () => {
  const clicked = [];
  await adapter.set({ click: async (target) => clicked.push(target) }, ['3']);
  assert.deepEqual(clicked, ['[data-value="3"]']);
});
`,
  };
}
