// A guest's connection to the extension, from the handshake on.
import type { Socket } from 'node:net';
import { join } from 'node:path';
import { advise, command } from '../../../contracts/advice.ts';
import type { Deadline } from '../../../contracts/deadline.ts';
import { SurefootError } from '../../../contracts/errors.ts';
import {
  type Calls,
  type Failure,
  type FromGuest,
  type Limits,
  PROTOCOL,
  proofOf,
  randomKey,
  socketNameOf,
  type ToGuest,
} from '../../bridge.ts';
import { connectTo, hasDaemon } from '../socket.ts';
import { bridgeFolder, pairedKey, writeLauncher } from './pairing.ts';

export const errorOf = ({ code, message, ...advice }: Failure): SurefootError =>
  new SurefootError(code, message, advice);

const unreachable = () =>
  new SurefootError('failed', 'your Chrome is not running, or its extension is not connected; nothing was sent', {
    cause: 'unsent',
    next: advise`Start Chrome, which connects within 30 s. If the extension's options do not say that it is paired, run ${command('pair')}.`,
  });

export class Line {
  isOpen = true;
  /** The latest that the extension has sent. */
  limits: Limits | undefined;
  onMessage: (message: ToGuest) => void = () => undefined;
  readonly closed: Promise<void>;
  readonly #socket: Socket;
  readonly #say: (message: FromGuest) => void;
  readonly #calls = new Map<number, (reply: ToGuest & { kind: 'reply' }) => void>();
  #goodbye: Failure | undefined;
  #lastCall = 0;

  constructor(folder: string) {
    const { socket, say } = connectTo<ToGuest>(folder, (message) => this.#receive(message));
    // As with a browser that we start, the connection alone keeps no program running.
    this.#socket = socket.unref();
    this.#say = say;
    this.closed = new Promise((resolve) =>
      socket.on('close', () => {
        this.isOpen = false;
        for (const [id, settle] of this.#calls) settle({ kind: 'reply', id, failure: this.loss });
        resolve();
      }),
    );
  }

  /** What a call fails with once the line has closed. */
  get loss(): Failure {
    const { message = 'the connection to your Chrome was lost', next = 'Look at the page before you go on.' } =
      this.#goodbye ?? {};
    return { code: 'lost', message, next };
  }

  send(message: FromGuest): void {
    if (this.isOpen) this.#say(message);
  }

  call<Method extends keyof Calls>(method: Method, ...args: Parameters<Calls[Method]>): ReturnType<Calls[Method]> {
    const id = ++this.#lastCall;
    return new Promise<unknown>((resolve, reject) => {
      if (!this.isOpen) return reject(errorOf(this.loss));
      this.#calls.set(id, ({ result, failure }) => {
        this.#calls.delete(id);
        if (failure) reject(errorOf(failure));
        else resolve(result);
      });
      this.send({ kind: 'call', id, method, args });
    }) as ReturnType<Calls[Method]>;
  }

  async close(): Promise<void> {
    this.#socket.ref().destroy();
    await this.closed;
  }

  #receive(message: ToGuest): void {
    if (message.kind === 'goodbye') this.#goodbye = message.why;
    if (message.kind === 'limits') this.limits = message.limits;
    if (message.kind === 'reply') this.#calls.get(message.id)?.(message);
    else this.onMessage(message);
  }
}

/** `name` and `folder` are what the user is shown of the guest. The relay is waited for only `patience`. */
export async function dial(
  home: string,
  guest: { name: string; folder: string },
  patience: Deadline,
  deadline: Deadline,
): Promise<Line> {
  const key = pairedKey(home);
  if (!key) {
    throw new SurefootError('refused', 'no Chrome is paired with this machine', {
      next: advise`The user presses Pair in the extension's options, and runs ${command('pair')}.`,
    });
  }
  const folder = join(bridgeFolder(home), await socketNameOf(key));
  if (!(await patience.poll(() => hasDaemon(folder), 100))) {
    // Node or Surefoot may have moved since the pairing.
    writeLauncher(home);
    throw unreachable();
  }
  const line = new Line(folder);
  await deadline.race(shakeHands(line, key, guest), unreachable).catch(async (error) => {
    await line.close();
    throw error;
  });
  return line;
}

async function shakeHands(line: Line, key: string, guest: { name: string; folder: string }): Promise<void> {
  const answerTo = (message: FromGuest) => {
    line.send(message);
    return new Promise<ToGuest>((resolve, reject) => {
      line.onMessage = (answer) => (answer.kind === 'goodbye' ? reject(errorOf(answer.why)) : resolve(answer));
      line.closed.then(() => reject(unreachable()), reject);
    });
  };
  const nonce = randomKey();
  const challenge = await answerTo({ kind: 'hello', protocol: PROTOCOL, nonce, ...guest });
  if (challenge.kind !== 'challenge' || challenge.proof !== (await proofOf(key, 'extension', [nonce, challenge.nonce])))
    throw new SurefootError('refused', 'what answered is not the paired extension', {
      next: advise`Run ${command('pair')} again.`,
    });
  await answerTo({ kind: 'proof', proof: await proofOf(key, 'guest', [nonce, challenge.nonce]) });
}
