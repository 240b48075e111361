// The only code that touches a plugin's own. As a worker it does the plugin's jobs, so that a crash or an endless loop
// ends nothing else; as a program it prints what the plugin mounts.
import { pathToFileURL } from 'node:url';
import { parentPort } from 'node:worker_threads';
import type { Context, Field, Plugin } from './api.ts';
import type { ThreadEnding, ThreadJob, ThreadRequest, ToThread } from './messages.ts';

const { default: plugin }: { default: Plugin } = await import(pathToFileURL(process.argv[2] as string).href);

const waiting = new Map<number, { job: number; end(ending: ThreadEnding): void }>();
let requests = 0;

/** A function's source as an expression. A method's source is one only inside an object literal. */
function sourceOf(code: unknown): string {
  const text = String(code);
  return /^(async\b\s*)?(function\b|\(|[\w$]+\s*=>)/.test(text) ? text : `Object.values({${text}\n})[0]`;
}

function describe(): string {
  return JSON.stringify(plugin ?? null, (key, value) =>
    typeof value === 'function' ? `function:${key === 'readBack' ? sourceOf(value) : ''}` : value,
  );
}

function perform(job: ThreadJob, ask: <T>(request: ThreadRequest) => Promise<T>): unknown {
  const read = <T>(inPage: unknown, ...args: unknown[]) => ask<T>({ for: 'read', source: sourceOf(inPage), args });
  switch (job.do) {
    case 'describe':
      return describe();
    case 'run': {
      const context: Context = { read, call: (tool, input = {}) => ask({ for: 'call', tool, input }) };
      return plugin.tools?.[job.at]?.run(job.input, context);
    }
    case 'fit':
      return plugin.adapters?.findIndex((adapter) => adapter.fits(job.traits, job.verb, job.values));
    case 'set': {
      const input = (kind: 'click' | 'press' | 'type') => (text?: string) => ask<void>({ for: kind, text });
      const [click, press, type] = [input('click'), input('press'), input('type')];
      const field: Field = { traits: job.traits, read, click, press, type };
      return plugin.adapters?.[job.at]?.set(field, job.values);
    }
    case 'provide':
      return plugin.providers?.[job.at]?.provide({ task: job.task, url: job.url }, { read });
  }
}

async function work(job: number, start: ThreadJob): Promise<void> {
  const ask = <T>(asked: ThreadRequest) =>
    new Promise<T>((resolve, reject) => {
      const request = ++requests;
      send({ job, request, ask: asked });
      const end = (ending: ThreadEnding) =>
        'error' in ending ? reject(new Error(ending.error)) : resolve(ending.value as T);
      waiting.set(request, { job, end });
    });
  try {
    send({ job, value: await perform(start, ask) });
  } catch (error) {
    send({ job, error: error instanceof Error ? error.message : String(error) });
  }
}

function send(message: object): void {
  parentPort?.postMessage(JSON.stringify(message));
}

function receive(message: ToThread): void {
  if ('start' in message) void work(message.job, message.start);
  else if ('forget' in message) {
    for (const [request, { job }] of waiting) if (job === message.forget) waiting.delete(request);
  } else {
    waiting.get(message.request)?.end(message);
    waiting.delete(message.request);
  }
}

if (parentPort) parentPort.on('message', receive);
else process.stdout.write(`\n${describe()}\n`, () => process.exit());
