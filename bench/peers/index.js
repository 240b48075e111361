// What single steps cost with each tool: their region of docs/benchmark.md.
import { quantile } from '../measure.js';
import { bullets, count, ratio, table } from '../report.js';
import { startPages } from './pages.js';
import { measureColdStarts, measurePages, roundsOf } from './speed.js';
import { TOOLS } from './tools.js';

const NAMES = Object.keys(TOOLS);
const PEERS = NAMES.filter((name) => TOOLS[name].package);
const [MCP, CLI] = ['Surefoot MCP', 'Surefoot CLI'];

const median = (samples) => samples && quantile(samples, 0.5);
const shown = (figure) => (figure ? count(figure) : 'failed');
const percent = (share) => `${Math.floor(share * 1000) / 10}%`;

export async function comparePeers() {
  const { pages, close } = await startPages();
  const failures = [];
  try {
    const measured = await measurePages(NAMES, pages, failures);
    return describe(pages, { ...measured, cold: await measureColdStarts(NAMES, pages[0], failures), failures });
  } finally {
    close();
  }
}

/** Our figure against the least of some peers' figures. */
function ratioRow(measure, ours, peers, of, what) {
  const [best] = peers.filter(of).sort((a, b) => of(a) - of(b));
  if (!best || !ours) return [measure, best ? 'Surefoot failed' : 'no peer did it', ''];
  return [measure, what ? `${best}'s ${what}` : best, ratio(ours, of(best))];
}

function ratioRows({ bySize, memory, cold }) {
  const time = (size, measure) => (name) => median(bySize[size].times[name][measure]);
  const click = (ours, size, peer, measure, what) =>
    ratioRow(
      `a click with its verdict, ${ours === MCP ? 'MCP' : 'CLI'}, ${size} page`,
      time(size, 'click')(ours),
      [peer],
      time(size, measure),
      what,
    );
  const againstAll = (measure, of) => ratioRow(measure, of(MCP), PEERS, of);
  const sizes = ['medium', 'large', 'huge'];
  return [
    ...sizes.map((size) => click(MCP, size, 'chrome-devtools-mcp', 'click', 'click')),
    ...sizes.map((size) => click(CLI, size, 'agent-browser CLI', 'clickAndSnapshot', 'click plus snapshot')),
    click(CLI, 'medium', 'agent-browser CLI', 'click', 'click alone'),
    ...Object.keys(bySize).map((size) => againstAll(`the default snapshot, ${size} page`, time(size, 'snapshot'))),
    againstAll('the whole snapshot, huge page', time('huge', 'whole')),
    againstAll('its tokens', (name) => bySize.huge.content[name]?.tokens),
    againstAll('a cold start', (name) => median(cold[name].cold)),
    // One that could not read the page has not paid for it.
    againstAll('memory after the huge page', (name) => bySize.huge.content[name] && memory[name]),
  ];
}

function describe(pages, measured) {
  const { bySize, memory, cold, failures } = measured;
  const sizes = pages.map(({ size }) => size);
  const timesOf = (name, measure) => sizes.map((size) => shown(median(bySize[size].times[name][measure])));
  const contents = (name) => sizes.flatMap((size) => bySize[size].content[name] ?? []);
  const least = (names, share) => percent(Math.min(...names.flatMap(contents).map((content) => content[share])));
  return [
    '## Time, tokens and memory',
    'Each ratio is of medians. Where a row does not say which, our figure is that of the MCP server, and the peer is the best at that measure.',
    table([['Measure', 'Against', 'Ratio'], ...ratioRows(measured)]),
    'The ratios of time depend on the machine. Some peers spend much of a click in fixed waits, which take as long everywhere, and Surefoot spends it in work, which does not.',
    table([
      ['Page', 'Source', 'Elements', 'Clicked', 'Rounds'],
      ...pages.map(({ size, source, click }) => [
        size,
        source,
        shown(bySize[size].content[MCP]?.elements),
        click,
        roundsOf(size),
      ]),
    ]),
    '### A click, in milliseconds',
    "The tools take turns, and a click counts only if the page's own state shows it. agent-browser runs as its native program. Its click says nothing of what followed, so it is also timed with a snapshot.",
    table([
      ['', ...sizes],
      ...NAMES.flatMap((name) => [
        [name, ...timesOf(name, 'click')],
        ...(name.startsWith('agent-browser')
          ? [[`${name}, with a snapshot`, ...timesOf(name, 'clickAndSnapshot')]]
          : []),
      ]),
    ]),
    '### The default snapshot, in milliseconds',
    "The page is changed before each snapshot, so that no tool can reuse what it read last. The defaults differ: Surefoot's keeps to about 4,000 tokens and folds the rest into an outline, agent-browser's lists the controls, and the others hold the whole page.",
    table([
      ['', ...sizes],
      ...NAMES.map((name) => [name, ...timesOf(name, 'snapshot')]),
      [`${MCP}, the whole page`, ...timesOf(MCP, 'whole')],
    ]),
    '### The whole snapshot, in tokens',
    `At its lowest, Surefoot's holds ${least([MCP], 'words')} of a page's distinct words, and has refs for ${least([MCP], 'controls')} of the visible controls by count. The peers' lowest shares are ${least(PEERS, 'words')} and ${least(PEERS, 'controls')}.`,
    table([
      ['', ...sizes],
      ...NAMES.filter((name) => !name.endsWith('CLI')).map((name) => [
        name,
        ...sizes.map((size) => shown(bySize[size].content[name]?.tokens)),
      ]),
    ]),
    '### Start and memory',
    `A cold start runs from no process to a snapshot of the small page, ${roundsOf('cold')} times, and the tool starts its own browser. Memory is the resident size of a tool's own processes, without the browser and whatever the tool keeps in the page.`,
    table([
      ['', 'Cold start, ms', 'MB after the huge page'],
      ...NAMES.map((name) => [name, shown(median(cold[name].cold)), shown(memory[name])]),
    ]),
    ...(failures.length > 0 ? ['### What failed', bullets([...new Set(failures)])] : []),
  ];
}
