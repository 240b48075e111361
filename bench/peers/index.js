// Surefoot beside its peers: the measurements, and their part of docs/benchmark.md.
import { loadavg } from 'node:os';
import { quantile } from '../measure.js';
import { machine, table, writePart } from '../report.js';
import { startPages } from './pages.js';
import { measureColdStarts, measurePages, roundsOf } from './speed.js';
import { TOOLS, versionOf } from './tools.js';

const NAMES = Object.keys(TOOLS);
const PEERS = NAMES.filter((name) => TOOLS[name].package);
const [MCP, CLI] = ['Surefoot MCP', 'Surefoot CLI'];

const median = (samples) => samples && quantile(samples, 0.5);
const count = (number) => Math.round(number).toLocaleString('en');
const spread = (samples) =>
  samples
    ? `${count(median(samples))} (${count(quantile(samples, 0.25))}–${count(quantile(samples, 0.75))})`
    : 'failed';
const percent = (share) => `${Math.floor(share * 1000) / 10}%`;

/** Each is a measure, a target, and our figure against the least of some peers' figures. */
function ratiosOf({ bySize, memory }, cold) {
  const time = (size, measure) => (name) => median(bySize[size].times[name][measure]);
  const click = (ours, size, peer, atMost) => ({
    measure: `a click with its verdict, ${ours === MCP ? 'MCP' : 'CLI'}, ${size} page`,
    ours: time(size, 'click')(ours),
    peers: [peer],
    of: time(size, peer.startsWith('agent-browser') ? 'clickAndSnapshot' : 'click'),
    what: peer.startsWith('agent-browser') ? 'click plus snapshot' : 'click',
    atMost,
  });
  const againstAll = (measure, of, atMost) => ({ measure, ours: of(MCP), peers: PEERS, of, atMost });
  return [
    click(MCP, 'medium', 'chrome-devtools-mcp', 0.2),
    click(MCP, 'small', 'agent-browser MCP', 1),
    click(MCP, 'medium', 'agent-browser MCP', 0.5),
    click(CLI, 'medium', 'agent-browser CLI', 1),
    ...['large', 'huge'].map((size) => click(CLI, size, 'agent-browser CLI', 0.05)),
    ...['large', 'huge'].flatMap((size) => [
      againstAll(`the default snapshot, ${size} page`, time(size, 'snapshot'), 0.2),
      againstAll(`\`snapshot --all\`, ${size} page`, time(size, 'whole'), 0.5),
    ]),
    ...Object.keys(bySize).map((size) =>
      againstAll(`tokens of \`snapshot --all\`, ${size} page`, (name) => bySize[size].content[name]?.tokens, 0.6),
    ),
    againstAll('cold start to the first page', (name) => median(cold[name].cold), 1),
    // One that could not read the page has not paid for it.
    againstAll('memory after the huge page', (name) => bySize.huge.content[name] && memory[name], 0.4),
  ];
}

function ratioRow({ measure, ours, peers, of, what, atMost }) {
  const [best] = peers.filter(of).sort((a, b) => of(a) - of(b));
  if (!best || !ours) return [measure, best ? 'Surefoot failed' : 'no peer did it', '', `${atMost}×`, ''];
  const ratio = ours / of(best);
  return [
    measure,
    what ? `${best}'s ${what}` : best,
    `${ratio.toFixed(ratio < 0.1 ? 3 : 2)}×`,
    `${atMost}×`,
    ratio <= atMost ? 'met' : '**missed**',
  ];
}

export async function comparePeers() {
  const load = loadavg()[0];
  const { pages, close } = await startPages();
  try {
    const cold = await measureColdStarts(NAMES, pages[0]);
    writePart('peers', describe(pages, await measurePages(NAMES, pages), cold, load));
  } finally {
    close();
  }
}

function describe(pages, measured, cold, load) {
  const { bySize, memory, failures } = measured;
  const sizes = pages.map(({ size }) => size);
  const byPage = (cell, names = NAMES) =>
    table([['', ...sizes], ...names.map((name) => [name, ...sizes.map((size) => cell(bySize[size], name))])]);
  const times = (measure, names) => byPage(({ times }, name) => spread(times[name][measure]), names);
  const packages = [...new Set(PEERS.map((name) => TOOLS[name].package))];
  return [
    '## Speed and size',
    'Each ratio is of medians, ours over theirs. Where the peer is the best of all, our figure is that of the MCP server.',
    table([['Measure', 'Against', 'Ratio', 'At most', ''], ...ratiosOf(measured, cold).map(ratioRow)]),
    '### Method',
    `${machine()}. The load average at the start was ${load.toFixed(1)}. The peers are ${packages.map((name) => `\`${name}@${versionOf(name)}\``).join(', ')}.`,
    table([
      ['Page', 'Source', 'Elements', 'Clicked', 'Rounds'],
      ...pages.map(({ size, source, click }) => [
        size,
        source,
        count(bySize[size].content[MCP].elements),
        click,
        roundsOf(size),
      ]),
    ]),
    [
      '- Each tool is attached to a browser of its own, all of one build and with the same flags. In a round the tools take turns, each round starts with another, and a first round is left out.',
      "- The page is changed before each snapshot, so that no tool can reuse what it read last. Each click is by ref, and counts only if the page's own state shows it.",
      "- Peers run with their defaults. agent-browser is its native program, without the Node script before it, and its default snapshot is its interactive one. Its click says nothing of what followed, so it is timed with that snapshot too. Playwright's click includes its wait for the page to settle.",
      `- A cold start runs from no process at all to a snapshot of the small page, with the tool's own way of starting the browser, ${roundsOf('cold')} times. Memory is the resident size of a tool's own processes, without the browser.`,
      '- Times are in milliseconds: the median, and in brackets the quartiles.',
    ].join('\n'),
    '### A click',
    times('click'),
    'With a snapshot:',
    times(
      'clickAndSnapshot',
      NAMES.filter((name) => name.startsWith('agent-browser')),
    ),
    '### The default snapshot',
    'That of Surefoot keeps to about 4,000 tokens, and folds the rest into an outline.',
    times('snapshot'),
    '### The whole page',
    times('whole'),
    "Its tokens (o200k), with the share of the page's distinct words that it holds, and its refs on controls as a share of the page's visible links and fields:",
    byPage(({ content }, name) => {
      const { tokens, words, controls } = content[name] ?? {};
      return tokens ? `${count(tokens)}, ${percent(words)}, ${percent(controls)}` : 'failed';
    }),
    '### Start and memory',
    table([
      ['', 'Cold start', 'MB after the huge page'],
      ...NAMES.map((name) => [name, spread(cold[name].cold), count(memory[name])]),
    ]),
    ...(failures.length > 0
      ? ['### What failed', [...new Set(failures)].map((failure) => `- ${failure}`).join('\n')]
      : []),
  ];
}
