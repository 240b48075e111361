import type { SeoFacts } from './seo-facts.js';

export interface SeoProblem {
  rule: string;
  severity: 'error' | 'warning';
  message: string;
}

type Complaint = Omit<SeoProblem, 'rule'>;

const error = (message: string): Complaint => ({ severity: 'error', message });
const warning = (message: string): Complaint => ({ severity: 'warning', message });
const quote = (text: string) => JSON.stringify(text.slice(0, 80));
const some = (texts: string[]) =>
  texts.slice(0, 3).map(quote).join(', ') + (texts.length > 3 ? ` and ${texts.length - 3} more` : '');

const VAGUE_LINK = /^(click here|here|more|read more|learn more|link)$/i;
const OPEN_GRAPH = ['og:title', 'og:type', 'og:image', 'og:url'];

const RULES: Record<string, (facts: SeoFacts) => Iterable<Complaint>> = {
  *title({ title }) {
    if (!title) yield error('the page has no title');
    else if (title.length > 60) yield warning(`the title has ${title.length} characters, and about 60 are shown`);
  },

  *description({ meta: { description } }) {
    if (!description) yield warning('the page has no meta description');
    else if (description.length > 160)
      yield warning('the description is longer than the 160 characters that are shown');
  },

  *canonical({ canonicals, url }) {
    const [canonical] = canonicals;
    if (canonical === undefined) yield warning('the page names no canonical address');
    else if (new Set(canonicals).size > 1) yield error(`the canonical addresses disagree: ${some(canonicals)}`);
    else if (!URL.canParse(canonical)) yield warning(`the canonical address ${quote(canonical)} is not absolute`);
    else if (new URL(canonical).host !== new URL(url).host)
      yield warning(`the canonical address ${quote(canonical)} is on another host`);
  },

  *robots({ meta }) {
    const robots = `${meta.robots} ${meta.googlebot}`;
    if (/(?<!:\s*)\b(noindex|none)\b/i.test(robots)) yield error('the page asks not to be indexed');
    if (/\bnofollow\b/i.test(robots)) yield warning('the page asks that its links not be followed');
  },

  *language({ language }) {
    if (!language) yield warning('the html element has no lang');
  },

  *headings({ headings }) {
    const main = headings.filter(({ level }) => level === 1).map(({ text }) => text);
    if (main.length === 0) yield error('the page has no h1');
    if (main.length > 1) yield warning(`the page has several h1: ${some(main)}`);
    const deep = headings.filter(({ level }, at) => at > 0 && level > headings[at - 1].level + 1);
    if (deep.length > 0) yield warning(`a level is skipped before ${some(deep.map(({ text }) => text))}`);
  },

  *images({ imagesWithoutAlt }) {
    if (imagesWithoutAlt.length > 0) yield warning(`no alt on ${some(imagesWithoutAlt)}`);
  },

  *links({ links }) {
    const vague = links.filter(({ text }) => !text || VAGUE_LINK.test(text)).map(({ href }) => href);
    const scripted = links.filter(({ href }) => /^javascript:/i.test(href)).map(({ text }) => text);
    if (vague.length > 0) yield warning(`the text says nothing in the links to ${some(vague)}`);
    if (scripted.length > 0) yield warning(`a crawler cannot follow ${some(scripted)}`);
  },

  *openGraph({ meta }) {
    const missing = OPEN_GRAPH.filter((property) => !meta[property]);
    if (missing.length > 0) yield warning(`a shared link lacks ${missing.join(', ')}`);
  },

  *structuredData({ structuredData }) {
    for (const [at, text] of structuredData.entries()) {
      try {
        const items = [JSON.parse(text)].flat().flatMap((item) => item?.['@graph'] ?? item);
        if (items.some((item) => !item?.['@type'])) yield warning(`an item of JSON-LD block ${at + 1} has no @type`);
      } catch {
        yield error(`JSON-LD block ${at + 1} is not JSON`);
      }
    }
  },
};

/** The errors come first. */
export function findSeoProblems(facts: SeoFacts): SeoProblem[] {
  return Object.entries(RULES)
    .flatMap(([rule, complaintsOf]) => [...complaintsOf(facts)].map((complaint) => ({ rule, ...complaint })))
    .sort((a, b) => a.severity.localeCompare(b.severity));
}
