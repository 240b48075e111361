// What the thin client cannot do alone: help, its own commands, starting a daemon, and explaining one that was lost.

import { sessionOf } from '../commands/options.ts';
import type { Output } from '../commands/output.ts';
import { outputOf, printer } from '../commands/output.ts';
import { parse, wantsJson } from '../commands/parse.ts';
import { DEFAULT_TIMEOUT_MS } from '../contracts/deadline.ts';
import { SurefootError } from '../contracts/errors.ts';
import type { CallListener, RoundTrip } from '../daemon/exchange.ts';
import { daemonLink, resultOfSilence } from '../daemon/link.ts';
import type { CommandRequest } from '../daemon/wire.ts';
import { homeFolder, sessionFolder } from '../hosts/node/home.ts';
import { decide, questionIn } from '../tools/approval.ts';
import { ticketConfirm } from '../tools/confirm.ts';
import { resultOfError } from '../tools/reply.ts';
import { sessionStop } from '../tools/stop.ts';
import type { Result } from '../tools/tool.ts';
import { isBatchTicket, redeemBatchTicket } from './batches/approval.ts';
import type { CommandContext } from './handler.ts';
import { HANDLERS } from './handlers.ts';
import type { WriteError } from './print.ts';
import { readStdin } from './stdin.ts';
import { askAtTerminal } from './terminal.ts';

export { outputOfUnwritten } from '../commands/output.ts';

type Silence = Exclude<RoundTrip<Output>, { reply: Output }>;

interface Client extends CallListener {
  /** Is told when a command that prints as it goes could not. */
  onUnwritten(error: WriteError): void;
}

export async function runCold(request: CommandRequest, first: Silence, client: Client): Promise<Output> {
  const json = wantsJson(request.argv);
  const emit = printer(client, json);
  return outputOf(await resultOf(request, first, { ...client, emit }).catch(resultOfError), json);
}

/**
 * Runs with the current folder deleted. Only `stop` is allowed, since a script may clean up before it stops its
 * session.
 */
export async function runWithoutFolder(request: CommandRequest, client: Client): Promise<Output> {
  try {
    const invocation = parse(request.argv);
    if ('call' in invocation && invocation.call.tool === sessionStop.id)
      return await runCold(request, { unsent: 'local' }, client);
    throw new SurefootError('failed', 'the current folder has been deleted; nothing was done', {
      next: 'Change to a folder that exists. If this one was made again, enter it again.',
    });
  } catch (error) {
    return outputOf(resultOfError(error), wantsJson(request.argv));
  }
}

async function resultOf(request: CommandRequest, first: Silence, listener: Client, ticketed?: string): Promise<Result> {
  const { argv, startedAt, ...callerProcess } = request;
  let invocation = parse(argv);
  if ('wantsStdin' in invocation)
    invocation = parse(argv, await readStdin(startedAt + (invocation.options.timeoutMs ?? DEFAULT_TIMEOUT_MS)));
  if ('own' in invocation) return runOwn(invocation.own, { ...invocation, callerProcess, argv, ticketed }, listener);
  if (!('call' in invocation)) throw new Error('standard input was read, and is wanted still');

  const { call } = invocation;
  const ticket = call.tool === ticketConfirm.id ? String((call.input as { ticket?: unknown } | null)?.ticket) : '';
  if (isBatchTicket(ticket)) {
    const { fingerprint, ...asked } = redeemBatchTicket(homeFolder(callerProcess.env), ticket);
    return resultOf({ ...request, ...asked }, first, listener, fingerprint);
  }

  const session = sessionOf(invocation.options, callerProcess.env);
  if (!invocation.runsInClient && ('lost' in first || first.unsent === 'stuck'))
    return resultOfSilence(first, sessionFolder(homeFolder(callerProcess.env), session));
  const link = daemonLink(session, callerProcess);
  const result = await link.call(call, { ...listener, startedAt });

  // If `confirm` returns the same ticket, only a person can approve it, so ask at the terminal.
  const question = questionIn(result);
  if (question?.ticket !== ticket) return result;
  const answer = await askAtTerminal({ ...question, lines: question.lines.slice(1) }, new AbortController().signal);
  if (answer === 'nobody') return result;
  const { authority } = call;
  return decide(question, answer, (_, word) =>
    link.call({ ...call, authority: { ...authority, ...word, always: authority.always || word.always } }, listener),
  );
}

async function runOwn(name: keyof typeof HANDLERS, context: CommandContext, { onUnwritten }: Client): Promise<Result> {
  // A closed pipe, as after `| head`, must not end a command between sending a write and recording it.
  process.stdout.on('error', onUnwritten);
  process.stderr.on('error', () => undefined);
  return HANDLERS[name](context);
}
