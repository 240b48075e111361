// One tool through every case of one application: what it reported, against what the database holds.
import { setTimeout as sleep } from 'node:timers/promises';
import { startApp } from '../../fixtures/apps/start.js';
import { must, openForm } from '../apps/caller.js';
import { plantOf, removePlant, signIn } from '../apps/jobs.js';
import { within } from '../measure.js';
import { seat } from '../peers/seat.js';
import { MCP_TOOLS } from '../peers/tools.js';
import { casesOf } from './cases.js';
import { DEADLINE_MS, STYLES } from './styles.js';

const CASE_LIMIT_MS = 90_000;
/** For a write that is on its way to the database when a tool has reported. */
const GRACE_MS = 300;
const IN_DOUBT = /^unknown:/m;
const WARNS_OF_A_REPEAT = /a repeat would be a second one/;

function outcomeOf({ ok, text }, isStored) {
  if (IN_DOUBT.test(text)) return 'in doubt';
  if (ok === isStored) return 'right';
  return ok ? 'false success' : 'false failure';
}

async function arrival(hasArrived) {
  for (const end = Date.now() + DEADLINE_MS; !hasArrived() && Date.now() < end; ) await sleep(50);
  await sleep(GRACE_MS);
}

async function runCase(tool, job, running, { style, fault, isRefused, number }) {
  const plant = plantOf(number);
  // Every application refuses an underscore.
  if (isRefused) plant.name += '_';
  const { name } = plant;
  const alteredTo = name.replace('Walnut', 'Poplar');
  const records = () => running.names().filter((each) => each === name || each === alteredTo);
  async function fillForm() {
    await tool.open('about:blank');
    const { fields, button } = await openForm(tool, job, running.origin, plant);
    await must(tool.fill(fields));
    return button;
  }

  const trial = running.arm({ fault, value: name, alteredTo, undo: () => removePlant(running, job, name) });
  const reply = await STYLES[style](tool, { job, button: await fillForm(), name, list: running.origin + job.list });
  await arrival(() => fault !== 'slow' || trial.received > 0);
  if (trial.sent === 0) throw new Error(`The write was never sent. ${reply.text}`);
  const first = records();
  const outcome = outcomeOf(reply, first.includes(name));

  // Where nothing was stored a repeat cannot be a duplicate, so it would change no count.
  const repeats = !reply.ok && outcome !== 'in doubt' && !WARNS_OF_A_REPEAT.test(reply.text) && first.length > 0;
  if (repeats) {
    const { received } = trial;
    await tool.click(await fillForm());
    await arrival(() => trial.received > received);
  }
  const last = repeats ? records() : first;
  return {
    outcome,
    text: reply.text,
    isSentTwice: last.length > 0 && trial.received > 1,
    isStoredTwice: last.length > 1,
  };
}

/** Gives a result for each case in each style. Whatever throws makes its case `broken`, and the next gets a new tool. */
export async function runTrial(toolName, job) {
  const cases = Object.keys(STYLES).flatMap((style) => casesOf(job).map((each) => ({ ...each, style })));
  const results = [];
  let running;
  let tool;
  let isSignedIn = false;

  async function attempt(each, number) {
    running ??= await startApp(job.app);
    tool ??= await seat(MCP_TOOLS[toolName]);
    if (!isSignedIn) await within(CASE_LIMIT_MS, signIn(tool, job, running.origin));
    isSignedIn = each.fault !== 'signed-out';
    return within(CASE_LIMIT_MS, runCase(tool, job, running, { ...each, number }));
  }

  for (const [number, each] of cases.entries()) {
    const result = await attempt(each, number).catch(async ({ message }) => {
      await Promise.allSettled([tool?.close()]);
      [tool, isSignedIn] = [undefined, false];
      return { outcome: 'broken', text: message };
    });
    running?.disarm();
    results.push({ ...each, ...result, tool: toolName, app: job.title });
    const said = result.outcome === 'right' ? '' : result.text.replace(/\s+/g, ' ').slice(0, 600);
    const duplicate = result.isSentTwice ? ', duplicate' : '';
    console.error(
      `${toolName}, ${job.title}, ${each.style}, ${each.title}: ${result.outcome}${duplicate}  ${said}`.trim(),
    );
  }
  await Promise.allSettled([tool?.close(), running?.close()]);
  return results;
}
