// New parts for Surefoot's own repository, laid out as CONTRIBUTING.md says and formatted as Biome would.
import type { FlowType } from '../kit.ts';
import type { Names } from '../names.ts';
import { classWithTest, endpoint } from './plain-flows.ts';
import type { TypeScriptPart } from './test-file.ts';

export const OWN_FLOWS: Record<FlowType, (names: Names) => TypeScriptPart> = {
  'cli-command': ({ constant, kebab, pascal, title }) => ({
    sources: [
      {
        path: `src/commands/${kebab}.ts`,
        content: `import type { OwnCommand } from './command.ts';

export const ${constant} = {
  name: '${kebab}',
  help: '${title}',
  operands: ['TEXT'],
  flags: [{ name: 'repeats', operands: ['N'], help: 'say it this often (default: 1)' }],
} as const satisfies OwnCommand;
`,
      },
      {
        path: `src/cli/${kebab}.ts`,
        content: `import { countOf } from '../commands/options.ts';
import { quote } from '../text/text.ts';
import type { Handler } from './handler.ts';

export const run${pascal}: Handler = async ({ operands: [text = ''], flags }) => {
  const repeats = countOf(flags, 'repeats', { most: 100 }) ?? 1;
  return { exit: 0, lines: Array(repeats).fill(quote(text, 200)), data: { text, repeats } };
};
`,
      },
    ],
    test: {
      path: `test/cli/${kebab}-command.test.js`,
      imports: { [`src/cli/${kebab}.ts`]: `{ run${pascal} }` },
      cases: (same) => ({
        'says its text as often as it is asked to': `const given = { operands: ['Ada'], flags: { repeats: [['2']] } };
const { lines } = await run${pascal}(given);
${same('lines', `['"Ada"', '"Ada"']`)}`,
        'refuses a count that is no number': `const given = { operands: ['Ada'], flags: { repeats: [['many']] } };
const error = await run${pascal}(given).catch((thrown) => thrown);
${same('error.code', "'usage'")}`,
      }),
    },
    next: `To register it, add \`${constant},\` to OTHER_COMMANDS in src/commands/index.ts, and \`'${kebab}': run${pascal},\` to HANDLERS in src/cli/handlers.ts.`,
  }),

  'agent-tool': ({ pascal, kebab, snake, title }) => ({
    sources: [
      {
        path: `src/tools/${kebab}.ts`,
        content: `import { z } from 'zod';
import { quote } from '../text/text.ts';
import { spell } from './spell.ts';
import { defineTool } from './tool.ts';

const parameters = z.strictObject({ text: z.string().min(1).max(200) });

export const page${pascal} = defineTool({
  id: 'page_${snake}',
  description: "Say whether the page's address holds a text. Not for what is on the page.",
  parameters,
  pack: 'inspect',
  risk: 'read',
  permissions: ['browser'],
  commands: [spell(parameters, '${kebab} TEXT', '${title}')],

  async execute({ text }, context) {
    const page = await context.page();
    const found = page.tab.navigation.url.includes(text);
    return { exit: 0, lines: [\`the address \${found ? 'holds' : 'lacks'} \${quote(text)}\`], data: { found } };
  },
});
`,
      },
    ],
    test: {
      path: `test/tools/${kebab}-tool.test.js`,
      imports: { [`src/tools/${kebab}.ts`]: `{ page${pascal} }` },
      cases: (same) => ({
        'looks for its text in the address': `const page = async () => ({ tab: { navigation: { url: 'https://shop.test/cart' } } });
const ask = (text) => page${pascal}.execute({ text }, { page });
${same("(await ask('cart')).data", '{ found: true }')}
${same("(await ask('login')).data", '{ found: false }')}`,
        'takes its text as an operand': `const [command] = page${pascal}.commands;
${same("command.parameters(['cart'], {})", "{ text: 'cart' }")}`,
      }),
    },
    next: `To register it, import page${pascal} in src/tools/index.ts and add the line \`page${pascal},\` to TOOLS. Then run \`npm run docs\`.`,
  }),

  'rest-endpoint': (names) => ({
    ...endpoint(names, 'src/mcp', `test/mcp/${names.kebab}-endpoint.test.js`, '.ts'),
    next:
      'To register it, import its two names in src/mcp/http.ts and add this line after the checks: ' +
      `\`if (request.url?.split('?')[0] === ${names.constant}_PATH) return void toNodeHandler({ fetch: handle${names.pascal} })(request, response);\``,
  }),

  'test-class': (names) => classWithTest(names, 'src/contracts', `test/unit/${names.kebab}.test.js`),
};
