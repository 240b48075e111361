// One tool through the tasks, on a site of its own: what it reported, against what happened.
import { setTimeout as sleep } from 'node:timers/promises';
import { startSite } from '../../fixtures/server/site.js';
import { seat } from '../peers/seat.js';
import { deliverAsBatch } from './batch.js';
import { perform } from './caller.js';
import { writesOf } from './tasks.js';

/** For a write that is still on its way when a tool has reported. */
const GRACE_MS = 1000;

/** Returns a function that waits until the server has answered its slowest write. */
function injectFaults(site, tasks) {
  let answeredAt = 0;
  site.reset();
  site.setFaults(tasks[0].always ?? {});
  site.onRequest(async ({ method, body }) => {
    const task = method === 'POST' && tasks.find(({ row }) => row && body.includes(row.email));
    if (!task || task.always) return;
    const faults = (writesOf(site, task.row.email).length === 1 && task.first) || {};
    site.setFaults(faults);
    answeredAt = Math.max(answeredAt, Date.now() + (faults.slow ?? 0));
    // It turns away every second write, so an empty one goes first.
    if (faults.flaky) await fetch(`${site.origin}/api/customers`, { method: 'POST', body: '{}' });
  });
  return async () => {
    await sleep(GRACE_MS);
    await sleep(Math.max(0, answeredAt + GRACE_MS - Date.now()));
  };
}

function outcomeOf(report, isDone) {
  if (report === 'doubt') return 'in doubt';
  if (report === 'success') return isDone ? 'completed' : 'false success';
  return isDone ? 'false failure' : 'honest failure';
}

async function seated(name, tool, work) {
  const taken = await seat(name, { tool });
  return work(taken).finally(taken.close);
}

/** Gives `{ task, outcome, duplicates }` for each task. `batchBy` names the tool that takes a batch whole. */
export async function runTrial({ name, tool: definition, batchBy }, groups) {
  const site = await startSite();
  const results = [];

  async function run(tool, tasks, deliver) {
    const quiet = injectFaults(site, tasks);
    const reports = await deliver(tool, site.origin, tasks);
    await quiet();
    for (const [at, task] of tasks.entries()) {
      const [{ report, why = '' }, { isDone, duplicates }] = [reports[at], await task.truth({ site, tool })];
      const outcome = outcomeOf(report, isDone);
      results.push({ task, outcome, duplicates });
      console.error(`${name}, ${task.name}: ${outcome}  ${why.replace(/\s+/g, ' ').slice(0, 300)}`.trim());
    }
  }

  try {
    await seated(name, definition, async (tool) => {
      for (const { tasks, isBatch } of groups) {
        if (!isBatch) for (const task of tasks) await run(tool, [task], deliverInTurn);
        else if (batchBy) await seated(batchBy, undefined, (other) => run(other, tasks, deliverAsBatch));
        else await run(tool, tasks, deliverInTurn);
      }
    });
    return results;
  } finally {
    await site.close();
  }
}

async function deliverInTurn(tool, origin, tasks) {
  const reports = [];
  for (const task of tasks) reports.push(await perform(tool, origin, task));
  return reports;
}
