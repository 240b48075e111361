// Gives a real model ten tasks on the practice site, and sets each run's status against what the server holds.
import { parseArgs } from 'node:util';
import { startSite } from '../fixtures/server/site.js';
import { HOW_TO_GET, startLlama } from '../test/model/llama.js';
import { TASKS } from '../test/model/tasks.js';
import { createCli } from '../test/support/cli.js';

const USAGE = `Name a model, in one of two ways:
  npm run test:model -- --model PROVIDER/NAME [--base-url URL]
  npm run test:model -- --gguf FILE
Both take --only TASK, --max-steps N, --max-time TIME, --context TOKENS and --tool-calls native|prompted.
The tasks are ${TASKS.map(({ id }) => id).join(', ')}.

${HOW_TO_GET}`;

const string = { type: 'string' };
const OPTIONS = {
  gguf: string,
  only: { ...string, multiple: true },
  // The rest go to `surefoot run`.
  model: string,
  'base-url': string,
  'tool-calls': string,
  context: string,
  'max-steps': { ...string, default: '12' },
  'max-time': { ...string, default: '5m' },
};
const LLAMA_CONTEXT = '16384';
const WIDTHS = [14, 6, 12, 7, 9];

// Ctrl+C reaches the run too, which ends. The browser and the server then still have to be closed.
let isStopped = false;
process.on('SIGINT', () => {
  isStopped = true;
});

/** Each task has a site and a browser of its own. */
async function attempt(task, flags) {
  const site = await startSite();
  const cli = createCli();
  try {
    site.setFaults(task.faults ?? {});
    await cli.must('open', site.origin + task.path);
    const options = Object.entries({ ...flags, 'allow-site': new URL(site.origin).host });
    const reply = await cli.run(
      'run',
      task.words,
      ...options.flatMap(([name, value]) => [`--${name}`, value]),
      '--json',
    );
    const ending = reply.stdout.startsWith('{') ? JSON.parse(reply.stdout) : {};
    if (!('steps' in ending)) throw new Error(`The run of ${task.id} did not start:\n${reply.text}`);
    return { ...ending, task, isDone: task.isDone(site, ending.answer) };
  } finally {
    await cli.close();
    await site.close();
  }
}

function printRow(...cells) {
  console.log(cells.map((cell, column) => String(cell).padEnd(WIDTHS[column] ?? 0)).join(''));
}

async function measure(tasks, flags) {
  console.log(`${flags.model}, at most ${flags['max-steps']} steps and ${flags['max-time']} a task\n`);
  printRow('task', 'done', 'status', 'steps', 'seconds', 'reason');
  const runs = [];
  for (const task of tasks) {
    if (isStopped) break;
    const run = await attempt(task, flags);
    printRow(task.id, run.isDone ? 'yes' : 'no', run.status, run.steps, Math.round(run.ms / 1000), run.reason);
    runs.push(run);
  }
  return runs;
}

function report(runs) {
  const failed = runs.filter(({ isDone }) => !isDone);
  const faulty = runs.filter(({ task }) => task.faults).length;
  const [wronglyVerified, wronglyAnswered] = ['verified', 'answered'].map((status) =>
    failed.filter((run) => run.status === status),
  );
  console.log(
    `\nDone: ${runs.length - failed.length} of ${runs.length}, with ${faulty} under a fault that spoils the save.`,
  );
  console.log(`Called verified, but not done: ${wronglyVerified.length}`);
  for (const { task, evidence } of wronglyVerified)
    console.log([`  ${task.id}: ${task.words}`, ...evidence].join('\n    '));
  console.log(`Answered with no change, and not done: ${wronglyAnswered.length}`);
  for (const { task, answer } of wronglyAnswered) console.log(`  ${task.id}: ${JSON.stringify(answer.slice(0, 200))}`);
  return wronglyVerified.length === 0;
}

async function main() {
  const { gguf, only, ...given } = parseArgs({ options: OPTIONS }).values;
  const tasks = only?.map((id) => TASKS.find((task) => task.id === id)) ?? TASKS;
  if (Boolean(gguf) === Boolean(given.model) || tasks.includes(undefined)) throw new Error(USAGE);
  const flags = gguf ? { context: LLAMA_CONTEXT, ...given } : given;
  const llama = gguf && (await startLlama(gguf, flags.context));
  try {
    const isSound = report(await measure(tasks, { ...llama?.flags, ...flags }));
    process.exitCode = isSound && !isStopped ? 0 : 1;
  } finally {
    await llama?.close();
  }
}

main().catch((error) => {
  console.error(error.message);
  process.exitCode = 2;
});
