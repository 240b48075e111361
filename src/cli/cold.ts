// What the thin client cannot do alone: help, its own commands, starting a daemon, and explaining one that was lost.
import { DEFAULT_TIMEOUT_MS } from '../contracts/deadline.ts';
import type { Exchange, Listener } from '../daemon/exchange.ts';
import { daemonLink, resultOfSilence } from '../daemon/link.ts';
import type { CommandRequest, Output } from '../daemon/wire.ts';
import { homeFolder, sessionFolder } from '../hosts/node/home.ts';
import { resultOfError } from '../tools/reply.ts';
import type { Result } from '../tools/tool.ts';
import { outputOf, printer } from './output.ts';
import { runOwn } from './own.ts';
import { parse, sessionOf, wantsJson } from './parse.ts';
import { readStdin } from './stdin.ts';

type Silence = Exclude<Exchange<Output>, { reply: Output }>;

export async function runCold(request: CommandRequest, first: Silence, listener: Listener): Promise<Output> {
  const json = wantsJson(request.argv);
  const emit = printer(listener, json);
  return outputOf(await resultOf(request, first, { emit }).catch(resultOfError), json);
}

async function resultOf(request: CommandRequest, first: Silence, listener: Listener): Promise<Result> {
  const { argv, startedAt, ...place } = request;
  let invocation = parse(argv);
  if ('wantsStdin' in invocation)
    invocation = parse(argv, await readStdin(startedAt + (invocation.options.timeoutMs ?? DEFAULT_TIMEOUT_MS)));
  if (!('call' in invocation)) return runOwn(invocation as Extract<typeof invocation, { own: string }>, place);

  const session = sessionOf(invocation.options, place.env);
  if (!invocation.runsInClient && ('lost' in first || first.unsent === 'stuck'))
    return resultOfSilence(first, sessionFolder(homeFolder(place.env), session));
  return daemonLink(session, place).call(invocation.call, { ...listener, startedAt });
}
