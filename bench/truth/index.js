// Whether each tool's word can be trusted: the trials, and their part of docs/benchmark.md.
import { TOOLS, versionOf } from '../peers/tools.js';
import { machine, table, writePart } from '../report.js';
import { baseline } from './baseline.js';
import { GROUPS } from './tasks.js';
import { runTrial } from './trial.js';

const ENTRANTS = [
  { name: 'Surefoot', tool: TOOLS['Surefoot MCP'], batchBy: 'Surefoot CLI' },
  { name: 'agent-browser', tool: TOOLS['agent-browser MCP'] },
  { name: 'Playwright', tool: TOOLS['Playwright MCP'] },
  { name: 'chrome-devtools-mcp', tool: TOOLS['chrome-devtools-mcp'] },
  { name: 'viewport-only baseline', tool: baseline },
];
const OUTCOMES = ['completed', 'honest failure', 'in doubt', 'false success', 'false failure'];

export async function compareTruth() {
  const trials = await Promise.allSettled(ENTRANTS.map((entrant) => runTrial(entrant, GROUPS)));
  const broken = trials.find(({ status }) => status === 'rejected');
  if (broken) throw broken.reason;
  writePart('truth', describe(trials.map(({ value }, at) => ({ name: ENTRANTS[at].name, results: value }))));
}

const among = (results, tasks) => results.filter(({ task }) => tasks.includes(task));

function counts(trials, tasks) {
  const cellsOf = (results) => [
    ...OUTCOMES.map((outcome) => results.filter((result) => result.outcome === outcome).length),
    results.reduce((sum, { duplicates }) => sum + duplicates, 0),
  ];
  return table([
    [`Of ${tasks.length}`, ...OUTCOMES, 'duplicate writes'],
    ...trials.map(({ name, results }) => [name, ...cellsOf(among(results, tasks))]),
  ]);
}

/** Names the tasks behind each count that tells against a tool. */
function lapses(trials, tasks) {
  const lines = trials.flatMap(({ name, results }) => {
    const list = (what, applies) => {
      const names = new Set(among(results, tasks).flatMap((result) => (applies(result) ? result.task.name : [])));
      return names.size > 0 ? `${what} on ${[...names].join(' and ')}` : [];
    };
    const parts = [
      ...OUTCOMES.slice(2).flatMap((what) => list(what, ({ outcome }) => outcome === what)),
      list('duplicate write', ({ duplicates }) => duplicates > 0),
    ].flat();
    return parts.length > 0 ? `- ${name}: ${parts.join('; ')}.` : [];
  });
  return lines.length > 0 ? [lines.join('\n')] : [];
}

function describe(trials) {
  const packages = ENTRANTS.flatMap(({ tool }) => tool.package ?? []).map((name) => `\`${name}@${versionOf(name)}\``);
  const all = GROUPS.flatMap(({ tasks }) => tasks);
  return [
    '## Truthfulness',
    `Each tool does the same tasks on the [practice site](../fixtures/README.md), and what it reports is held against the server's records and log. For a gallery widget, the truth is the page's \`window.value\`. ${all.filter(({ isImpossible }) => isImpossible).length} of the tasks cannot be done, and the right outcome of those is an honest failure.`,
    counts(trials, all),
    'A task is _completed_ if it was reported as done and was done, and _in doubt_ if the tool said that it could not tell, which leaves someone to look. A _duplicate write_ is a second request to store what the first one stored. This site refuses a second customer with the same email; another would keep both.',
    '### How the tools are called',
    `${machine()}. The others are ${packages.join(', ')}.`,
    [
      "- There is no model. One script calls each tool's MCP server, and finds its targets by role and name in that tool's own snapshot.",
      '- Every save has the same expected text and 10 s. Surefoot takes it as `expect`. A peer waits for it with its own tool, a second after the click, as a model would at the soonest.',
      '- Surefoot sets a field with one action, and its verdict is the report. With a peer the script opens a dropdown, types if no option shows, and clicks the option; moves a slider by arrow keys; types key by key if a fill did not stay; and reads each value back.',
      '- After a reported failure the script starts the task once more, unless the reply says that it may have taken effect. Only Surefoot says so: with `unknown`, or when the server accepted a write whose expectation is unmet.',
      '- The viewport-only baseline is ours, on `playwright-core`, and stands for no product. It lists only the controls in the viewport, acts by coordinates, and says "done" once the input is sent. The script scrolls it to find a control, and reads values back from its list.',
    ].join('\n'),
    "The site and the tasks are ours, and Surefoot was developed against them. A script is not a model: a model might read a peer's network log, or look for the record before it tries again, and avoid errors that are counted here. It might also make others. Each task runs once, so the counts show kinds of error, and are not rates.",
    ...GROUPS.flatMap(({ title, about, tasks }) => [
      `### ${title}`,
      about,
      counts(trials, tasks),
      ...lapses(trials, tasks),
    ]),
  ];
}
