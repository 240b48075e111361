// One program on the relay's socket. It gets nothing until it has shown that it has the key.
import { unawaited } from '../../../contracts/unawaited.ts';
import {
  type Calls,
  type Failure,
  type FromGuest,
  type Limits,
  PROTOCOL,
  proofOf,
  randomKey,
  type ToGuest,
} from '../../bridge.ts';
import { failureOf, LentBrowser } from './lent-browser.ts';
import type { Questions } from './questions.ts';

const MAX_STRANGER_CHARS = 10_000;

const NOT_PAIRED: Failure = {
  code: 'refused',
  message: 'this program is not paired with the extension',
  next: "The user can pair it in the extension's options.",
};
const OTHER_VERSION: Failure = {
  code: 'failed',
  message: 'the extension is of another version of Surefoot',
  next: 'Upgrade the older one, and reload the extension at chrome://extensions.',
};

export interface Hosting {
  key: string;
  questions: Questions;
  write(text: string): void;
  hangUp(): void;
  /** Returns the title of its tab group. Throws if the user wants no guest now. */
  admit(name: string): { title: string; limits: Limits };
  onAdmitted(): void;
  /** The user has pressed Cancel on Chrome's debugging bar. */
  onCancelled(): void;
}

export class Guest {
  /** Set once it is admitted. */
  about: { title: string; folder: string } | undefined;
  readonly #hosting: Hosting;
  readonly #nonce = randomKey();
  #hello: (FromGuest & { kind: 'hello' }) | undefined;
  #browser: LentBrowser | undefined;
  #unread = '';
  #hasLeft = false;

  constructor(hosting: Hosting) {
    this.#hosting = hosting;
  }

  receive(text: string): void {
    const lines = text.split('\n');
    lines[0] = this.#unread + lines[0];
    this.#unread = lines.pop() as string;
    if (!this.about && this.#unread.length > MAX_STRANGER_CHARS) this.dismiss(NOT_PAIRED);
    for (const line of lines) this.#take(line).catch((error) => this.dismiss(failureOf(error)));
  }

  say(message: ToGuest): void {
    if (!this.#hasLeft) this.#hosting.write(`${JSON.stringify(message)}\n`);
  }

  dismiss(why: Failure): void {
    this.say({ kind: 'goodbye', why });
    this.#hosting.hangUp();
  }

  /** Nothing that it has asked for runs after this. */
  leave(): void {
    this.#hasLeft = true;
    if (this.about) this.#hosting.questions.withdraw(this.about.title);
    if (this.#browser) unawaited(this.#browser.giveBack());
  }

  async #take(line: string): Promise<void> {
    if (this.#hasLeft) return;
    const message: FromGuest = JSON.parse(line);
    if (!this.#browser) return this.#identify(message);
    if (message.kind === 'cdp') return this.#browser.forward(message.channel, message.message);
    if (message.kind !== 'call') return;
    const { id, method, args } = message;
    await (this.#callsOf(this.#browser)[method] as (...given: unknown[]) => Promise<unknown>)(...args).then(
      (result) => this.say({ kind: 'reply', id, result }),
      (error) => this.say({ kind: 'reply', id, failure: failureOf(error) }),
    );
  }

  async #identify(message: FromGuest): Promise<void> {
    const { key, admit, onAdmitted, onCancelled } = this.#hosting;
    if (message.kind === 'hello' && !this.#hello) {
      if (message.protocol !== PROTOCOL) return this.dismiss(OTHER_VERSION);
      this.#hello = message;
      const proof = await proofOf(key, 'extension', [message.nonce, this.#nonce]);
      return this.say({ kind: 'challenge', nonce: this.#nonce, proof });
    }
    const hello = this.#hello;
    const expected = hello && (await proofOf(key, 'guest', [hello.nonce, this.#nonce]));
    if (!hello || message.kind !== 'proof' || message.proof !== expected) return this.dismiss(NOT_PAIRED);
    if (this.#hasLeft || this.about) return;
    const { title, limits } = admit(hello.name);
    this.about = { title, folder: hello.folder };
    this.#browser = new LentBrowser(title, (news) => this.say(news), onCancelled);
    this.say({ kind: 'limits', limits });
    onAdmitted();
  }

  #callsOf(browser: LentBrowser): Calls {
    const { questions } = this.#hosting;
    return {
      tabs: () => browser.tabs(),
      activeTab: () => browser.activeTab(),
      newTab: () => browser.newTab(),
      closeTab: (id) => browser.closeTab(id),
      keepPopup: (id) => browser.keepPopup(id),
      captureDownloads: (capture) => browser.captureDownloads(capture),
      ask: (ticket, card) => questions.ask({ ...card, ticket, title: this.about?.title ?? '' }),
      withdraw: async (ticket) => questions.answer(ticket, 'nobody'),
    };
  }
}
