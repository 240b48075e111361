import { extname } from 'node:path';
import { z } from 'zod';
import { plural } from '../../text/text.ts';
import { defineCodingTool } from '../tool.ts';

const EXTENSIONS = {
  C: 'c h',
  'C#': 'cs',
  'C++': 'cc cpp cxx hpp',
  CSS: 'css scss less',
  Go: 'go',
  HTML: 'html htm',
  Java: 'java',
  JavaScript: 'js jsx mjs cjs',
  JSON: 'json jsonc jsonl',
  Kotlin: 'kt kts',
  Markdown: 'md mdx',
  PHP: 'php',
  PowerShell: 'ps1',
  Python: 'py pyi',
  Ruby: 'rb',
  Rust: 'rs',
  Shell: 'sh bash zsh',
  SQL: 'sql',
  Swift: 'swift',
  TOML: 'toml',
  TypeScript: 'ts tsx mts cts',
  XML: 'xml',
  YAML: 'yml yaml',
};
const BY_EXTENSION = new Map(
  Object.entries(EXTENSIONS).flatMap(([language, all]) => all.split(' ').map((each) => [`.${each}`, language])),
);

export const languages = defineCodingTool({
  name: 'languages',
  description: "Count the workspace's files by language. What .gitignore names is left out.",
  parameters: z.strictObject({}),
  risk: 'read',
  async execute(_, { workspace, deadline }) {
    const paths = await workspace.list(deadline);
    const counts = new Map<string, number>();
    for (const path of paths) {
      const language = BY_EXTENSION.get(extname(path).toLowerCase()) ?? 'other';
      counts.set(language, (counts.get(language) ?? 0) + 1);
    }
    const found = [...counts].map(([language, files]) => ({ language, files })).sort((a, b) => b.files - a.files);
    const lines = [plural(paths.length, 'file'), ...found.map(({ language, files }) => `${language}: ${files}`)];
    return { exit: 0, lines, data: { languages: found, total: paths.length } };
  },
});
