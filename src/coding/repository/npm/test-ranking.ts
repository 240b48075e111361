// Ranks tests by how much they say about some source files. Imports cannot tell: tests that drive a browser or a command
// line import everything or nothing. This is a text search, in which rare terms count the most (TF-IDF).
import { posix } from 'node:path';
import type { ScriptSummary } from './scripts.ts';

interface Corpus {
  scripts: Map<string, ScriptSummary>;
  callersOf(file: string): string[];
}

/** How often each term occurs in a test, or how much it counts in a query. */
type Terms = Map<string, number>;

/** What a test can share with a source file. */
const WEIGHTS = {
  /** A word of the file's name, in the test's name. */
  name: 3,
  /** A word of the file's folders, in the test's path. */
  folder: 1,
  /** A word of the file's name, in the test's strings. */
  word: 1,
  /** A command that the file declares, as one of the test's strings. */
  command: 2,
  /** Three words in a row from one of the file's strings, such as a message that the test expects. */
  phrase: 1,
};
/** A helper is tested through its callers, so their terms count too: this much less at each step. */
const CALLER_WEIGHT = 0.5;
const CALLER_STEPS = 2;
/** One long sentence in common is many phrases, and must not outweigh all other evidence. */
const MAX_PHRASE_SCORE = 8;
const MAX_DESCRIBERS = 3;
const MAX_TESTS = 5;
/** A test is left out if it scores less than this share of the best score. */
const CUTOFF = 0.5;

/** The best few of `tests` for `sources`, the best first. */
export function rankTests(sources: string[], tests: string[], corpus: Corpus): string[] {
  const documents = tests.map((test) => ({ test, terms: termsOfTest(test, corpus) }));
  const scores = scoresFor(queryFor(sources, corpus), documents);
  const [, best = 0] = scores[0] ?? [];
  const top = scores
    .filter(([, score]) => score >= best * CUTOFF)
    .slice(0, Math.ceil(MAX_TESTS * Math.sqrt(sources.length)));
  // The test that runs a file's own commands most is always among them, whatever else scores higher.
  const commands = sources.flatMap((file) => commandTerms(corpus.scripts.get(file)?.commands ?? []));
  const runner = scoresFor(new Map(commands.map((name) => [`command ${name}`, 1])), documents).slice(0, 1);
  return [...new Set([...top, ...runner].map(([test]) => test))];
}

/** Each test that has any of the terms, with its score, the best first. */
function scoresFor(query: Terms, documents: { test: string; terms: Terms }[]): [string, number][] {
  const scores = new Map<string, number>();
  const byPhrases = new Map<string, number>();
  for (const [term, weight] of query) {
    const holders = documents.filter(({ terms }) => terms.has(term));
    const rarity = Math.log(1 + documents.length / holders.length);
    for (const { test, terms } of holders) {
      const count = terms.get(term) ?? 0;
      // Repeats count less and less, up to three times as much as one.
      add(term.startsWith('phrase ') ? byPhrases : scores, test, (weight * rarity * 3 * count) / (count + 2));
    }
  }
  for (const [test, score] of byPhrases) add(scores, test, Math.min(score, MAX_PHRASE_SCORE));
  return [...scores].sort(([, a], [, b]) => b - a);
}

/** A test passes a command's words one by one, so the first stands for it. */
const commandTerms = (commands: string[]) => commands.flatMap((name) => name.split(' ', 1));

function queryFor(sources: string[], { scripts, callersOf }: Corpus): Terms {
  const query: Terms = new Map();
  const seen = new Set(sources);
  const [only] = sources;
  let ring = sources;
  for (let step = 0; step <= CALLER_STEPS; step++) {
    for (const file of ring) {
      const { strings = [], commands = [] } = scripts.get(file) ?? {};
      const include = (kind: keyof typeof WEIGHTS, terms: string[]) => {
        const distinct = new Set(terms);
        // A file with many messages must not drown out its own name.
        const weight = (WEIGHTS[kind] * CALLER_WEIGHT ** step) / (ring.length * distinct.size ** 0.25);
        for (const term of distinct) add(query, `${kind} ${term}`, weight);
      };
      include('name', nameWords(file));
      include('folder', pathWords(posix.dirname(file)));
      include('word', nameWords(file));
      include('command', commandTerms(commands));
      include('phrase', strings.flatMap(phrasesIn));
    }
    const described = step === 0 && only && sources.length === 1 ? describersOf(only, scripts) : [];
    ring = [...new Set([...ring.flatMap(callersOf), ...described])].filter((file) => !seen.has(file));
    for (const file of ring) seen.add(file);
  }
  return query;
}

/**
 * The files that declare a command and speak of `file` by its name. They may call it with no import, as across a
 * protocol. A name that many of them use is a common word, and says nothing.
 */
function describersOf(file: string, scripts: Corpus['scripts']): string[] {
  const name = ` ${nameWords(file).join(' ')} `;
  const found = [...scripts].filter(
    ([, { commands, strings }]) =>
      commands.length > 0 && strings.some((text) => ` ${stemsIn(text).join(' ')} `.includes(name)),
  );
  return name.trim() && found.length <= MAX_DESCRIBERS ? found.map(([path]) => path) : [];
}

function termsOfTest(test: string, { scripts }: Corpus): Terms {
  const { strings = [] } = scripts.get(test) ?? {};
  const terms: Terms = new Map();
  const include = (kind: keyof typeof WEIGHTS, found: Iterable<string>) => {
    for (const term of found) add(terms, `${kind} ${term}`, 1);
  };
  include('name', nameWords(test));
  // A test may be named after a whole folder, as `cart.test.js` is after `src/cart`.
  const name = nameWords(test);
  include('folder', new Set([...pathWords(posix.dirname(test)), ...(name.length === 1 ? name : [])]));
  include('word', strings.flatMap(stemsIn));
  include('command', strings);
  include('phrase', new Set(strings.flatMap(phrasesIn)));
  return terms;
}

const add = (counts: Map<string, number>, key: string, amount: number) =>
  counts.set(key, (counts.get(key) ?? 0) + amount);

/** Lower-case words without their endings, so that `cookies` meets `cookie`, and `emulation` meets `emulate`. */
const stemsIn = (text: string) =>
  (text.match(/\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})/gu) ?? []).map((word) =>
    word.toLowerCase().replace(/(?<=...)(ions?|ings?|ed|es|e|s)$/, ''),
  );

const LAYOUT_STEMS = new Set(stemsIn('src lib test spec index packages'));
const pathWords = (path: string) => stemsIn(path).filter((word) => !LAYOUT_STEMS.has(word));
const nameWords = (file: string) => pathWords(posix.parse(file).name);

function phrasesIn(text: string): string[] {
  const words = stemsIn(text);
  return words.slice(2).map((_, at) => words.slice(at, at + 3).join(' '));
}
