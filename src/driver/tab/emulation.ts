import { advise, command } from '../../contracts/advice.ts';
import type { Environment } from '../../contracts/engine.ts';
import type { CdpSession } from '../../contracts/ports.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import { type Device, identityOf } from './devices.ts';
import type { Page } from './page.ts';
import { NETWORKS, type Surroundings, surround } from './surroundings.ts';
import type { Tab, TabInstrument } from './tab.ts';

export const OTHER_DEVICE = advise`this page was loaded for another device; ${command('reload')} loads it afresh`;

/** A setting that is left out keeps the browser's own value. */
export interface EmulationSettings {
  device?: Device | undefined;
  /** It replaces the device's. */
  size?: { width: number; height: number } | undefined;
  colorScheme?: 'light' | 'dark' | undefined;
  offline?: true | undefined;
}

/** How long a tab or a frame that the command does not need may hold it up. */
const SIDE_MS = 500;

const UNTHROTTLED = { latency: 0, downloadThroughput: -1, uploadThroughput: -1 };

/** What is emulated in every tab of the session: the user's surroundings, and within them what `emulate` sets. */
export class Emulation implements TabInstrument {
  #settings: EmulationSettings = {};
  /** Read before the first override hides it. */
  #chromeVersion: string | undefined;
  readonly #sessions = new Map<CdpSession, Tab>();
  readonly #surroundings: Surroundings;

  constructor(surroundings: Surroundings = {}) {
    this.#surroundings = surroundings;
  }

  get settings(): EmulationSettings {
    return this.#settings;
  }

  install(session: CdpSession, tab: Tab): Promise<unknown>[] {
    this.#sessions.set(session, tab);
    session.onEnd(() => this.#sessions.delete(session));
    const { locale, userAgent, network } = this.#surroundings;
    return [
      ...surround(session, this.#surroundings, true),
      ...(locale || userAgent ? [this.#identify(session, undefined)] : []),
      ...(network ? [this.#throttle(session, false)] : []),
      ...this.#send(session, tab, {}, this.#settings),
    ];
  }

  uninstall(session: CdpSession, tab: Tab): void {
    this.#sessions.delete(session);
    unawaited(
      Promise.all([
        ...this.#send(session, tab, this.#settings, {}),
        ...surround(session, this.#surroundings, false),
        session.send('Emulation.setUserAgentOverride', { userAgent: '' }),
        session.send('Network.emulateNetworkConditions', { offline: false, ...UNTHROTTLED }),
      ]),
    );
  }

  /** A setting that `change` names as undefined is lifted. Says whether the device is another one now. */
  async change(change: EmulationSettings, page: Page, beforeChange: () => Promise<void>): Promise<boolean> {
    this.#chromeVersion ??= /Chrome\/(\d+)/.exec((await environmentOf(page)).userAgent)?.[1];
    await beforeChange();
    const before = this.#settings;
    this.#settings = { ...before, ...change };
    await this.#spread(page, before);
    return before.device !== this.#settings.device;
  }

  /** Takes one tab offline, or gives it the session's setting again. */
  setOfflineIn(tab: Tab, isOffline: boolean): Promise<unknown> {
    const sessions = [...this.#sessions].flatMap(([session, its]) => (its === tab ? session : []));
    return Promise.allSettled(
      sessions.map((each) => this.#throttle(each, isOffline || this.#settings.offline === true)),
    );
  }

  /** The settings, with the user agent that the page should see. */
  get wanted(): EmulationSettings & { userAgent: string | undefined } {
    const { device } = this.#settings;
    return { ...this.#settings, userAgent: device && this.#identityOf(device).userAgent };
  }

  async #spread(page: Page, before: EmulationSettings): Promise<void> {
    const sent = [...this.#sessions].map(([session, tab]) => {
      const calls = Promise.all(this.#send(session, tab, before, this.#settings));
      unawaited(calls);
      return { session, calls };
    });
    const own = sent.find(({ session }) => session === page.tab.session);
    await page.tab.wait(async () => own?.calls, page.deadline);
    await page.deadline.within(SIDE_MS).allows(Promise.allSettled(sent.map(({ calls }) => calls)));
  }

  /** Sends only what differs, so that a browser's own state is left alone where nothing was asked. */
  #send(
    session: CdpSession,
    tab: Tab,
    before: EmulationSettings,
    { device, size, colorScheme, offline }: EmulationSettings,
  ) {
    const calls: Promise<unknown>[] = [];
    tab.hasTouch = device !== undefined;
    if (session === tab.session && (device !== before.device || size !== before.size)) {
      const { width, height } = size ?? device ?? {};
      const metrics = { deviceScaleFactor: device?.scale ?? 0, mobile: device !== undefined };
      calls.push(
        width && height
          ? session.send('Emulation.setDeviceMetricsOverride', { width, height, ...metrics })
          : session.send('Emulation.clearDeviceMetricsOverride'),
      );
    }
    if (device !== before.device) {
      calls.push(
        session.send('Emulation.setTouchEmulationEnabled', { enabled: device !== undefined, maxTouchPoints: 5 }),
        this.#identify(session, device),
      );
    }
    if (colorScheme !== before.colorScheme) {
      const features = [{ name: 'prefers-color-scheme', value: colorScheme ?? '' }];
      calls.push(session.send('Emulation.setEmulatedMedia', { features }));
    }
    if (offline !== before.offline) calls.push(this.#throttle(session, offline === true));
    return calls;
  }

  #throttle(session: CdpSession, offline: boolean): Promise<unknown> {
    const { network } = this.#surroundings;
    return session.send('Network.emulateNetworkConditions', {
      offline,
      ...(network ? NETWORKS[network] : UNTHROTTLED),
    });
  }

  #identify(session: CdpSession, device: Device | undefined): Promise<unknown> {
    const acceptLanguage = this.#surroundings.locale;
    return session.send('Emulation.setUserAgentOverride', { ...this.#identityOf(device), acceptLanguage });
  }

  /** The user's own user agent wins over a device's. An empty one is the browser's. */
  #identityOf(device: Device | undefined) {
    const { userAgent = '' } = this.#surroundings;
    return device && !userAgent ? identityOf(device, this.#chromeVersion ?? '140') : { userAgent };
  }
}

export const environmentOf = (page: Page): Promise<Environment> =>
  page.retry(async () => (await page.top()).engine.environment());
