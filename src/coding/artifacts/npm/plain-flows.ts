// New parts for any TypeScript repository. They import nothing, so they fit whichever framework it has.
import type { FlowType } from '../kit.ts';
import type { Names } from '../names.ts';
import type { NpmLayout } from './project.ts';
import type { TypeScriptPart } from './test-file.ts';

export const PLAIN_FLOWS: Record<FlowType, (names: Names, project: NpmLayout) => TypeScriptPart> = {
  'cli-command': ({ camel, kebab, title }, { tests }) => ({
    sources: [
      {
        path: `src/commands/${kebab}.ts`,
        content: `export const ${camel}Command = {
  name: '${kebab}',
  help: '${title}',

  /** \`args\` are the words after the command's name. */
  async run(args: string[]): Promise<{ exit: number; output: string }> {
    const [text] = args;
    if (text === undefined) return { exit: 2, output: 'usage: ${kebab} TEXT' };
    return { exit: 0, output: text.trim() };
  },
};
`,
      },
    ],
    test: {
      path: `${tests}/${kebab}-command.test.ts`,
      imports: { [`src/commands/${kebab}.ts`]: `{ ${camel}Command }` },
      cases: (same) => ({
        'answers with its text': same(`await ${camel}Command.run([' Ada '])`, "{ exit: 0, output: 'Ada' }"),
        'fails without its text': same(`(await ${camel}Command.run([])).exit`, '2'),
      }),
    },
    next: `To register it, call ${camel}Command.run(process.argv.slice(3)) where your entry point picks a command.`,
  }),

  'agent-tool': ({ camel, kebab, snake, title }, { tests }) => ({
    sources: [
      {
        path: `src/tools/${kebab}.ts`,
        content: `export const ${camel}Tool = {
  name: '${snake}',
  description: '${title}.',
  inputSchema: { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] },

  async execute({ text }: { text?: unknown }): Promise<{ words: number } | { error: string }> {
    if (typeof text !== 'string') return { error: 'text must be a string' };
    return { words: text.split(/\\s+/).filter(Boolean).length };
  },
};
`,
      },
    ],
    test: {
      path: `${tests}/${kebab}-tool.test.ts`,
      imports: { [`src/tools/${kebab}.ts`]: `{ ${camel}Tool }` },
      cases: (same) => ({
        'counts the words': same(`await ${camel}Tool.execute({ text: 'Ada Lovelace' })`, '{ words: 2 }'),
        'refuses what is not text': same(`await ${camel}Tool.execute({})`, "{ error: 'text must be a string' }"),
      }),
    },
    next: `To register it, add ${camel}Tool to the list of tools that your agent is given.`,
  }),

  'rest-endpoint': (names, { tests, extension }) => ({
    ...endpoint(names, 'src/api', `${tests}/${names.kebab}-endpoint.test.ts`, extension),
    next: `To register it, route ${names.constant}_PATH to handle${names.pascal}, which takes a Request and gives a Response.`,
  }),

  'test-class': (names, { tests }) => classWithTest(names, 'src', `${tests}/${names.kebab}.test.ts`),
};

export function endpoint(
  { pascal, camel, kebab, constant }: Names,
  folder: string,
  testPath: string,
  extension: string,
): Omit<TypeScriptPart, 'next'> {
  const handler = `${folder}/${kebab}-handler.ts`;
  const service = `export class ${pascal}Service {
  find(id: string): { id: string } | undefined {
    return /^\\d+$/.test(id) ? { id } : undefined;
  }
}
`;
  const handling = `import { ${pascal}Service } from './${kebab}-service${extension}';

export const ${constant}_PATH = '/api/${kebab}';

const ${camel}Service = new ${pascal}Service();

export async function handle${pascal}(request: Request): Promise<Response> {
  if (request.method !== 'GET') return new Response(null, { status: 405, headers: { Allow: 'GET' } });
  const id = new URL(request.url).searchParams.get('id');
  if (!id) return Response.json({ error: 'id is missing' }, { status: 400 });
  const found = ${camel}Service.find(id);
  return found ? Response.json(found) : Response.json({ error: 'there is no such id' }, { status: 404 });
}
`;
  const ask = (query: string, rest = '') =>
    `const request = new Request('http://localhost/api/${kebab}${query}'${rest});
const response = await handle${pascal}(request);\n`;
  return {
    sources: [
      { path: handler, content: handling },
      { path: `${folder}/${kebab}-service.ts`, content: service },
    ],
    test: {
      path: testPath,
      imports: { [handler]: `{ handle${pascal} }` },
      cases: (same) => ({
        'answers with what the service finds': ask('?id=7') + same('await response.json()', "{ id: '7' }"),
        'answers 404 if it finds nothing': ask('?id=x') + same('response.status', '404'),
        'answers 400 without an id': ask('') + same('response.status', '400'),
        'answers 405 to another method': ask('', ", { method: 'PUT' }") + same('response.status', '405'),
      }),
    },
  };
}

export function classWithTest({ pascal, kebab }: Names, folder: string, testPath: string): TypeScriptPart {
  const path = `${folder}/${kebab}.ts`;
  const content = `export class ${pascal} {
  readonly entries: string[] = [];

  /** Says whether it was new. */
  add(entry: string): boolean {
    if (this.entries.includes(entry)) return false;
    this.entries.push(entry);
    return true;
  }
}
`;
  return {
    sources: [{ path, content }],
    test: {
      path: testPath,
      imports: { [path]: `{ ${pascal} }` },
      cases: (same) => ({
        'keeps an entry once': [
          `const subject = new ${pascal}();`,
          same("[subject.add('Ada'), subject.add('Ada')]", '[true, false]'),
          same('subject.entries', "['Ada']"),
        ].join('\n'),
      }),
    },
    next: 'Nothing needs to be registered: the test runner finds the test.',
  };
}
