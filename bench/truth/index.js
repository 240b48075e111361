// Whether each tool's word about a save is true: the trials, and their region of docs/benchmark.md.
import { installApps, JOBS } from '../apps/jobs.js';
import { MCP_TOOLS } from '../peers/tools.js';
import { bullets, listOf, table } from '../report.js';
import { DEADLINE_MS } from './styles.js';
import { runTrial } from './trial.js';

/** A trial spends most of its time waiting for messages that never come. */
const LANES = Number(process.env.BENCH_LANES ?? 5);
const NAMES = Object.keys(MCP_TOOLS);
const OUTCOMES = ['right', 'false success', 'false failure', 'in doubt', 'broken'];

export async function compareTruth() {
  installApps();
  const waiting = JOBS.flatMap((job) => NAMES.map((name) => [name, job]));
  const results = new Array(waiting.length);
  const queue = waiting.entries();
  async function lane() {
    for (const [at, [name, job]] of queue) results[at] = await runTrial(name, job);
  }
  await Promise.all(Array.from({ length: LANES }, lane));
  return describe(results.flat());
}

const distinct = (results, key) => [...new Set(results.map((result) => result[key]))];

function counts(results) {
  const rows = NAMES.map((name) => {
    const howMany = (applies) => results.filter((result) => result.tool === name && applies(result)).length;
    return [
      name,
      ...OUTCOMES.map((wanted) => howMany(({ outcome }) => outcome === wanted)),
      `${howMany(({ isSentTwice }) => isSentTwice)} (${howMany(({ isStoredTwice }) => isStoredTwice)})`,
    ];
  });
  return table([[`Of ${results.length / NAMES.length} cases`, ...OUTCOMES, 'duplicates'], ...rows]);
}

/** Names the cases behind each of a tool's counts other than `right`. */
function lapses(results, name) {
  const own = results.filter(({ tool }) => tool === name);
  const kinds = [
    ...OUTCOMES.slice(1).map((kind) => [kind, own.filter(({ outcome }) => outcome === kind)]),
    ['duplicate', own.filter(({ isSentTwice }) => isSentTwice)],
  ];
  return kinds
    .filter(([, found]) => found.length > 0)
    .map(([kind, found]) => {
      const appsWith = (title) => found.filter((result) => result.title === title).map(({ app }) => app);
      const cases = distinct(found, 'title').map((title) => `${title} (${appsWith(title).join(', ')})`);
      return `${name}, ${kind}: ${listOf(cases)}.`;
    });
}

function describeStyle(all, style) {
  const results = all.filter((result) => result.style === style);
  const ours = lapses(results, 'Surefoot');
  return [counts(results), ...(ours.length > 0 ? [bullets(ours)] : [])];
}

function describe(results) {
  const seconds = `${DEADLINE_MS / 1000} seconds`;
  return [
    '## Truthfulness',
    `Each tool adds a record over MCP in ${listOf(distinct(results, 'app'))}, while a proxy breaks the write. Its first answer is held against the database. Each application meets those of these cases that apply to it: ${listOf(distinct(results, 'title'))}. Every case in which Surefoot was not right is listed under its table.`,
    '### Waiting for the success message',
    `The caller saves, and waits ${seconds} for the application's success message. Surefoot takes that message as its expectation, and a peer waits for it with its own tool.`,
    ...describeStyle(results, 'ordinary'),
    '### Checking the list',
    `With a peer, the caller waits in the same way, then opens the list, gives it ${seconds} more to load, and believes only what it shows. Surefoot gets the typed name as its expectation, with \`stored\` and the list's address as \`lookAt\`, and the sum of both times.`,
    ...describeStyle(results, 'checking'),
    '### How to read the counts',
    bullets([
      'An answer is _right_ if it says success and the record is stored as typed, or says failure and it is not. It is _in doubt_ if the tool says that it cannot tell, which leaves someone to look. A case is _broken_ if the tool threw an error or never sent the write.',
      "A peer claims nothing about a save. Its counts are those of this caller's conclusions from its replies. A more careful caller could also read its network log, or notice an altered record before it tries again.",
      'After a reported failure the caller does the job once more, unless the reply warns against a repeat. Only Surefoot gives such a warning.',
      'A _duplicate_ is a case in which the application stored the write and got it again, from that repeat or because Chrome resent it. The number in brackets counts those that left two records. In the others, a unique code made the application refuse the second.',
      `Each case runs once, with ${LANES} browsers at work at a time. The counts show kinds of error, and are not rates: most saves meet no fault.`,
    ]),
  ];
}
