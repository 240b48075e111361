// llama.cpp's server on a GGUF file, on a free port of loopback.
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startProcess } from '../support/cli.js';
import { listen } from '../support/model.js';

const LOAD_LIMIT_MS = 10 * 60_000;
/** A small model can repeat itself until its context is full. */
const REPLY_TOKENS = 2048;

export const HOW_TO_GET = `Get llama-server with \`brew install llama.cpp\` or \`conda install -c conda-forge llama.cpp\`, and put it on PATH or
name it in LLAMA_SERVER. Get the GGUF file of an instruction model from a model hub, such as
https://huggingface.co/models?library=gguf.`;

export async function startLlama(gguf, promptTokens) {
  if (!existsSync(gguf)) throw new Error(`There is no file ${gguf}.\n${HOW_TO_GET}`);
  const program = process.env.LLAMA_SERVER || 'llama-server';
  const { origin, close: freePort } = await listen();
  await freePort();
  const flags = {
    '--model': gguf,
    '--host': '127.0.0.1',
    '--port': new URL(origin).port,
    '--ctx-size': String(Number(promptTokens) + REPLY_TOKENS),
    // With one slot, every task finds the start of its prompt in the cache.
    '--parallel': '1',
    '--temp': '0.2',
    '--seed': '1',
  };
  const env = { LLAMA_ARG_N_PREDICT: String(REPLY_TOKENS), ...process.env };
  const { child, reply } = startProcess([program, '--jinja', '--offline', ...Object.entries(flags).flat()], { env });
  let trouble;
  const ended = reply.then(
    ({ text }) => (trouble = `${program} ended:\n${text.slice(-1500)}`),
    (error) => (trouble = `Could not start ${program}: ${error.message}.\n${HOW_TO_GET}`),
  );
  const close = () => {
    child.kill('SIGKILL');
    return ended;
  };

  for (const end = Date.now() + LOAD_LIMIT_MS; Date.now() < end; await sleep(250)) {
    if (trouble) throw new Error(trouble);
    const response = await fetch(`${origin}/props`).catch(() => undefined);
    if (!response?.ok) continue;
    // If the model's chat template has no place for tools, the server drops them and says nothing.
    const hasTools = (await response.json()).chat_template_caps?.supports_tools ?? true;
    const model = `llamacpp/${basename(gguf, '.gguf')}`;
    return { flags: { model, 'base-url': `${origin}/v1`, ...(!hasTools && { 'tool-calls': 'prompted' }) }, close };
  }
  await close();
  throw new Error(`${program} did not load ${gguf} in 10 minutes.`);
}
