// The extension's end of the bridge, in the background worker. Chrome keeps the worker running while the relay does.
import { SurefootError } from '../../../contracts/errors.ts';
import { unawaited } from '../../../contracts/unawaited.ts';
import { type Limits, NATIVE_HOST, type RelayMessage, socketNameOf } from '../../bridge.ts';
import { config, pairing } from '../settings.ts';
import { post, type ToWorker } from './board.ts';
import { Guest } from './guest.ts';
import { failureOf } from './lent-browser.ts';
import { Questions } from './questions.ts';

/** Starts the worker again, and with it the relay, if either has ended. Chrome allows no shorter period. */
const ALARM = { periodInMinutes: 0.5 };

/** Throws if no guest may work now. */
function currentLimits(): Limits {
  const flaw = config.flaw.get() ?? pairing.flaw.get();
  if (flaw) throw flaw;
  const { isCutOff, trustsYes } = pairing.get();
  if (isCutOff) {
    throw new SurefootError('refused', 'the user has cut programs off from their Chrome', {
      next: "Do not try another way. Only they can allow it again, in the extension's options.",
    });
  }
  const { allowedSites, blockedSites, strict, readOnly, readsByPost, approval } = config.get();
  const humanOnly = !trustsYes || approval === 'human';
  return { allowedSites, blockedSites, strict, readOnly, readsByPost, humanOnly, ownOrigin: location.origin };
}

class Bridge {
  readonly questions = new Questions();
  readonly #guests = new Map<number, Guest>();
  #relay: { port: chrome.runtime.Port; key: string } | undefined;

  /** Brings the relay and the guests in line with the settings. */
  update(): void {
    const { key } = pairing.get();
    if (this.#relay && this.#relay.key !== key) this.#disconnect();
    if (key && !this.#relay) this.#connect(key);
    for (const guest of this.#guests.values()) {
      try {
        if (guest.about) guest.say({ kind: 'limits', limits: currentLimits() });
      } catch (error) {
        guest.dismiss(failureOf(error));
      }
    }
  }

  show(): void {
    const guests = this.#admitted;
    unawaited(Promise.all([post({ guests }), chrome.action.setBadgeText({ text: String(guests.length || '') })]));
  }

  get #admitted(): NonNullable<Guest['about']>[] {
    return [...this.#guests.values()].flatMap(({ about }) => about ?? []);
  }

  #connect(key: string): void {
    const port = chrome.runtime.connectNative(NATIVE_HOST);
    const tell = (message: RelayMessage) => this.#relay?.port === port && port.postMessage(message);
    this.#relay = { port, key };
    port.onMessage.addListener((message: RelayMessage) => {
      if (message.kind === 'end') this.#remove(message.guest);
      if (message.kind === 'text') this.#guest(message.guest, key, tell).receive(message.text);
    });
    port.onDisconnect.addListener(() => {
      // Until `surefoot pair` has run there is no relay, which is no error.
      void chrome.runtime.lastError;
      if (this.#relay?.port === port) this.#disconnect();
    });
    unawaited(socketNameOf(key).then((name) => tell({ kind: 'listen', name })));
  }

  #disconnect(): void {
    this.#relay?.port.disconnect();
    this.#relay = undefined;
    for (const id of this.#guests.keys()) this.#remove(id);
  }

  #guest(id: number, key: string, tell: (message: RelayMessage) => void): Guest {
    const guest =
      this.#guests.get(id) ??
      new Guest({
        key,
        questions: this.questions,
        write: (text) => tell({ kind: 'text', guest: id, text }),
        hangUp: () => {
          tell({ kind: 'end', guest: id });
          this.#remove(id);
        },
        admit: (name) => ({ limits: currentLimits(), title: this.#freeTitle(name) }),
        onAdmitted: () => {
          this.show();
          if (!pairing.get().isPaired) unawaited(pairing.update((now) => ({ ...now, isPaired: now.key === key })));
        },
        onCancelled: () => unawaited(pairing.update((now) => ({ ...now, isCutOff: true }))),
      });
    this.#guests.set(id, guest);
    return guest;
  }

  #freeTitle(name: string): string {
    const title = name === 'default' ? 'Surefoot' : `Surefoot: ${name}`;
    for (let count = 1; ; count++) {
      const numbered = count === 1 ? title : `${title} (${count})`;
      if (!this.#admitted.some((other) => other.title === numbered)) return numbered;
    }
  }

  #remove(id: number): void {
    this.#guests.get(id)?.leave();
    if (this.#guests.delete(id)) this.show();
  }
}

/** Listeners are added at once, since Chrome wakes a worker only for those. */
export function startBridge(tabsFreed: Promise<void>): void {
  const bridge = new Bridge();
  const ready = Promise.all([config.load(), pairing.load(), post({ questions: [] }), tabsFreed]).then(() =>
    bridge.show(),
  );
  const update = () => unawaited(ready.then(() => bridge.update()));
  const schedule = () =>
    unawaited(pairing.get().key ? chrome.alarms.create(NATIVE_HOST, ALARM) : chrome.alarms.clear(NATIVE_HOST));
  for (const event of [chrome.alarms.onAlarm, chrome.runtime.onStartup]) event.addListener(update);
  chrome.runtime.onMessage.addListener((message: ToWorker) => {
    if (message.kind === 'answer') bridge.questions.answer(message.ticket, message.answer);
    else update();
  });
  config.subscribe(update);
  pairing.subscribe(update);
  pairing.subscribe(schedule);
}
