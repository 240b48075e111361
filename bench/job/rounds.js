// The whole job with no fault, by every tool in turns: its time, its calls and the tokens of its replies.
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { startApp } from '../../fixtures/apps/start.js';
import { must, openForm } from '../apps/caller.js';
import { plantOf, removePlant, signIn } from '../apps/jobs.js';
import { timed, within } from '../measure.js';
import { seat } from '../peers/seat.js';
import { MCP_TOOLS } from '../peers/tools.js';
import { reasonOf } from '../report.js';

export const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 5);
const DEADLINE_MS = 15_000;
const JOB_LIMIT_MS = 60_000;

async function addAndProve(tool, job, origin, plant) {
  const { fields, button } = await openForm(tool, job, origin, plant);
  // A success message may repeat the name, but only the list shows the code.
  const text = job.fields.includes('code') ? plant.code : plant.name;
  if (tool.submit) return must(tool.submit({ fields, button, expect: { text, stored: true }, ms: DEADLINE_MS }));

  await must(tool.fill(fields));
  const clicked = await must(tool.click(button, { andShow: job.leadsToList }));
  if (job.leadsToList) return clicked.text.includes(text) ? clicked : must(tool.waitFor(text, DEADLINE_MS));
  // To leave the page before the answer could cut the write off.
  if (!tool.settles) await must(tool.waitFor(job.message, DEADLINE_MS));
  await must(tool.open(origin + job.list));
  return must(tool.waitFor(text, DEADLINE_MS));
}

async function oneJob({ tool, replies }, job, running, plant) {
  await tool.open('about:blank');
  replies.length = 0;
  const { ms } = await timed(() => addAndProve(tool, job, running.origin, plant));
  const stored = running.names().filter((name) => name === plant.name).length;
  if (stored !== 1) throw new Error(`The database holds the record ${stored} times.`);
  const counted = replies.filter(({ premature }) => !premature);
  return { ms, calls: counted.length, tokens: counted.reduce((sum, { text }) => sum + countTokens(text), 0) };
}

async function measureJob(entrants, job, failures) {
  console.error(`Measuring: the job in ${job.title}`);
  const running = await startApp(job.app);
  const samples = Object.fromEntries(entrants.map(({ name }) => [name, []]));
  const attempt = (name, work) =>
    within(JOB_LIMIT_MS, work).catch((error) => {
      console.error(`${name}, ${job.title}: ${error.message}`);
      failures.push(`${name} failed a round in ${job.title}: ${reasonOf(error)}`);
    });
  try {
    for (const { name, tool } of entrants) await attempt(name, signIn(tool, job, running.origin));
    for (let round = 0; round <= ROUNDS; round++) {
      for (const at of entrants.keys()) {
        const entrant = entrants[(at + round) % entrants.length];
        const plant = plantOf(round * entrants.length + at);
        const sample = await attempt(entrant.name, oneJob(entrant, job, running, plant));
        if (sample && round > 0) samples[entrant.name].push(sample);
        // Every job meets the same list.
        removePlant(running, job, plant.name);
      }
    }
    return samples;
  } finally {
    await running.close();
  }
}

/** Gives, for each job, each tool's samples without those of the first round. */
export async function measureJobs(jobs) {
  const entrants = [];
  const failures = [];
  const byJob = [];
  try {
    for (const [name, door] of Object.entries(MCP_TOOLS)) {
      const replies = [];
      entrants.push({ name, replies, tool: await seat(door, { onReply: (reply) => replies.push(reply) }) });
    }
    for (const job of jobs) byJob.push({ title: job.title, samples: await measureJob(entrants, job, failures) });
    return { byJob, failures };
  } finally {
    await Promise.allSettled(entrants.map(({ tool }) => tool.close()));
  }
}
