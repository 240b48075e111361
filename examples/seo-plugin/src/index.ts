import { readSeoFacts } from './seo-facts.js';
import { findSeoProblems } from './seo-rules.js';
import type { Plugin, Tool } from './surefoot.js';

const seoCheck: Tool<{ errorsOnly?: boolean }> = {
  id: 'seo_check',
  description: 'Find what keeps the current page from doing well in search results. Not for a whole site.',
  parameters: {
    type: 'object',
    properties: { errorsOnly: { type: 'boolean', description: 'leave out the warnings' } },
  },
  risk: 'read',

  async run({ errorsOnly }, context) {
    const facts = await context.read(readSeoFacts);
    const problems = findSeoProblems(facts).filter(({ severity }) => !errorsOnly || severity === 'error');
    return {
      lines: [
        `${problems.length} ${problems.length === 1 ? 'problem' : 'problems'} on ${facts.url}`,
        ...problems.map(({ severity, rule, message }) => `${severity} (${rule}): ${message}`),
      ],
      data: { url: facts.url, title: facts.title, problems },
    };
  },
};

export default { tools: [seoCheck] } satisfies Plugin;
