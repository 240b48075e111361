// The steps of the script that stands in for a model. It asks what a tool can do, and never which tool it is.
import { setTimeout as sleep } from 'node:timers/promises';
import { refsIn } from '../peers/tools.js';

const FINDING_MS = 20_000;
const POLL_MS = 50;
const ANIMATIONS_END = `Promise.allSettled(document.getAnimations()
  .filter(({ effect }) => effect.getComputedTiming().endTime < 1000).map(({ finished }) => finished)).then(() => 0)`;

export async function must(step) {
  const reply = await step;
  if (!reply.ok) throw new Error(reply.text);
  return reply;
}

/** A name may have an icon before it, and a colon or a star after it. */
const control = (role, name) => new RegExp(`\\b${role} "[^\\w"]*${name}[^\\w"]*"`, 'i');

/** Takes a snapshot only if the last reply lacks a control. One that came before the page was ready is `premature`. */
async function find(tool, lastReply, controls) {
  const end = Date.now() + FINDING_MS;
  for (let reply = lastReply; Date.now() < end; reply = await must(tool.snapshot())) {
    const refs = controls.map((pattern) => refsIn(reply.text, pattern)[0]);
    if (refs.every(Boolean)) return refs;
    if (reply === lastReply) continue;
    reply.premature = true;
    await sleep(POLL_MS);
  }
  throw new Error('Its snapshot does not show the form.');
}

/** Gives the form's `fields`, each with its ref and the plant's value, and the ref of its `button`. */
export async function openForm(tool, job, origin, plant) {
  let reply = await must(tool.open(origin + job.form));
  if (job.opener) {
    const [opener] = await find(tool, reply, [control('button', job.opener)]);
    reply = await must(tool.click(opener, { andShow: true }));
    // A script is quicker than any model, and would aim at a button that is still sliding in.
    if (!tool.settles) await tool.truth(ANIMATIONS_END);
  }
  const controls = [control('button', job.button), ...job.fields.map((name) => control('textbox', name))];
  const [button, ...refs] = await find(tool, reply, controls);
  return { button, fields: job.fields.map((name, at) => ({ name, ref: refs[at], value: plant[name] })) };
}
