// Every tool on every page, in turns: clicks, snapshots, tokens, memory, and the start from cold.
import { setTimeout as sleep } from 'node:timers/promises';
import { countTokens } from 'gpt-tokenizer';
import { timed } from '../measure.js';
import { reasonOf } from '../report.js';
import { seat } from './seat.js';
import { refsIn } from './tools.js';

const ROUNDS = { small: 9, medium: 15, large: 4, huge: 3, cold: 5 };
export const roundsOf = (kind) => Number(process.env.BENCH_ROUNDS ?? ROUNDS[kind]);

/** So that no tool can answer from what it read last. Its layout is paid for here. */
const CHANGE = `(window.stamp ??= document.body.appendChild(document.createElement('p'))).textContent = performance.now(); document.body.offsetHeight`;
/** What one tool left its browser to do must not fall into the next one's time. */
const IDLE = 'new Promise((resolve) => requestIdleCallback(() => resolve(), { timeout: 5000 }))';
const SHOWN = `({
  elements: document.querySelectorAll('*').length,
  text: document.body.innerText,
  controls: [...document.querySelectorAll('a[href], button, input, select, textarea')]
    .filter((each) => each.checkVisibility({ visibilityProperty: true })).length,
})`;
const CONTROL =
  /^[^"]*\b(link|button|checkbox|radio|textbox|searchbox|combobox|listbox|slider|spinbutton|switch|menuitem)\b/;

async function must(step) {
  const reply = await timed(step);
  if (!reply.ok) throw new Error(reply.text);
  return reply;
}

/** What a tool could not do is reported, and has no time. */
const noting = (failures, what, work) => work.catch((error) => void failures.push(`${what}: ${reasonOf(error)}`));

/** Each round starts with another tool. */
async function inTurns(seats, { rounds, warmUp }, sample) {
  const samples = Object.fromEntries(seats.map(({ name }) => [name, {}]));
  for (let round = 0; round < warmUp + rounds; round++) {
    for (const at of seats.keys()) {
      const seated = seats[(at + round) % seats.length];
      for (const [measure, value] of Object.entries((await sample(seated, round)) ?? {}))
        if (round >= warmUp) samples[seated.name][measure] = [...(samples[seated.name][measure] ?? []), value];
    }
  }
  return samples;
}

/** Playwright gives no name to a link whose text is in a child, and puts its address on the next line. */
const withAddresses = (snapshot) => snapshot.replace(/:\n\s*- \/url: /g, ' ');

async function oneRound(seated, page, round) {
  const afterIdle = async (script, step) => {
    await seated.truth(`${script}; ${IDLE}`);
    return must(step);
  };
  const whole = seated.hasOneSnapshot ? undefined : await afterIdle(CHANGE, () => seated.snapshot({ whole: true }));
  const usual = await afterIdle(`scrollTo(0, 0); ${CHANGE}`, () => seated.snapshot());
  const target = page.targets[round % page.targets.length];
  // The first may be in a menu for small screens.
  const ref = refsIn(withAddresses(usual.text), target).at(-1);
  if (!ref) throw new Error('its snapshot lacks what is to be clicked');

  const before = await seated.truth(page.state);
  const click = await afterIdle('0', () => seated.click(ref));
  // Its click says nothing of what followed, so its caller has to look.
  const look = seated.name.startsWith('agent-browser') ? await must(() => seated.snapshot()) : undefined;
  if ((await seated.truth(`${IDLE}.then(() => ${page.state})`)) === before)
    throw new Error('its click was reported as done, and changed nothing');
  return {
    whole: (whole ?? usual).ms,
    snapshot: usual.ms,
    click: click.ms,
    ...(look && { clickAndSnapshot: click.ms + look.ms }),
  };
}

const wordsOf = (text) => new Set(text.toLowerCase().match(/[\p{L}\d]{2,}/gu));

/** The size of a whole snapshot, and how much of the page it holds. */
async function contentOf(seated) {
  const [{ text }, shown] = [await must(() => seated.snapshot({ whole: true })), await seated.truth(SHOWN)];
  const [words, said] = [[...wordsOf(shown.text)], text.toLowerCase()];
  const known = wordsOf(said);
  return {
    tokens: countTokens(text),
    words: words.filter((word) => known.has(word) || said.includes(word)).length / words.length,
    controls: Math.min(1, refsIn(text, CONTROL).length / shown.controls),
    elements: shown.elements,
  };
}

async function openAndRead(seated, page) {
  await must(() => seated.open(page.url));
  if (page.prepare) await seated.truth(page.prepare).then(() => must(() => seated.open(`${page.url}?again`)));
  await sleep(1000);
  return contentOf(seated);
}

export async function measurePages(names, pages, failures) {
  const seats = [];
  const bySize = {};
  try {
    for (const name of names) seats.push(await seat(name));
    for (const page of pages) {
      console.error(`Measuring: the ${page.size} page`);
      const attempt = (seated, work) => noting(failures, `${seated.name}, ${page.size} page`, work);
      const content = {};
      for (const seated of seats) content[seated.name] = await attempt(seated, openAndRead(seated, page));
      const times = await inTurns(
        seats,
        // The smaller pages have warmed every tool up, and a round of a large one takes long.
        { rounds: roundsOf(page.size), warmUp: ['small', 'medium'].includes(page.size) ? 1 : 0 },
        (seated, round) => content[seated.name] && attempt(seated, oneRound(seated, page, round)),
      );
      bySize[page.size] = { times, content };
    }
    return {
      bySize,
      memory: Object.fromEntries(seats.map(({ name, residentBytes }) => [name, residentBytes() / 1e6])),
    };
  } finally {
    await Promise.all(seats.map((seated) => seated.close()));
  }
}

/** From no process at all until the tool has shown the page. */
async function coldStart(name, url) {
  const seated = await seat(name, { attached: false });
  try {
    const { text } = await must(() => seated.open(url));
    if (!/ref=|Snapshot/.test(text)) await must(() => seated.snapshot());
    return { cold: performance.now() - seated.startedAt };
  } finally {
    await seated.close();
  }
}

/** It comes after the pages, which have brought every tool's files into the system's cache. */
export function measureColdStarts(names, { url }, failures) {
  console.error('Measuring: the start from cold');
  return inTurns(
    names.map((name) => ({ name })),
    { rounds: roundsOf('cold'), warmUp: 0 },
    ({ name }) => noting(failures, `${name}, cold start`, coldStart(name, url)),
  );
}
