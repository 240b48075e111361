import { advise, command, inShell } from '../../contracts/advice.ts';
import type { Environment } from '../../contracts/engine.ts';
import type { CdpSession } from '../../contracts/ports.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import type { Plan } from '../actions/kind.ts';
import type { Expectation } from '../expectations/kind.ts';
import type { Page } from '../page.ts';
import type { Fitting, Tab } from '../tab.ts';
import { type Device, identityOf } from './devices.ts';

export const OTHER_DEVICE = advise`this page was loaded for another device; ${command('reload')} loads it afresh`;

/** What is missing is as the browser has it. */
export interface Settings {
  device?: Device | undefined;
  /** It replaces the device's. */
  size?: { width: number; height: number } | undefined;
  colorScheme?: 'light' | 'dark' | undefined;
  offline?: true | undefined;
}

/** How long a tab or a frame that the command does not need may hold it up. */
const SIDE_MS = 500;

/** What every tab of the session is made to believe about its screen, its browser and its network. */
export class Emulation implements Fitting {
  #settings: Settings = {};
  /** Read before the first override hides it. */
  #chromeVersion: string | undefined;
  readonly #sessions = new Map<CdpSession, Tab>();

  get settings(): Settings {
    return this.#settings;
  }

  fit(session: CdpSession, tab: Tab): Promise<unknown>[] {
    this.#sessions.set(session, tab);
    session.onEnd(() => this.#sessions.delete(session));
    return this.#send(session, tab, {}, this.#settings);
  }

  unfit(session: CdpSession, tab: Tab): void {
    this.#sessions.delete(session);
    unawaited(Promise.all(this.#send(session, tab, this.#settings, {})));
  }

  /** The action that makes a change. A setting that `change` names as undefined is lifted. */
  plan(change: Settings, summary: string): Plan {
    return {
      perform: async (step) => {
        const { page } = step;
        this.#chromeVersion ??= /Chrome\/(\d+)/.exec((await environmentOf(page)).userAgent)?.[1];
        step.summary = summary;
        await step.open();
        const before = this.#settings;
        this.#settings = { ...before, ...change };
        if (before.device !== this.#settings.device && !page.tabs.showsNothing) step.notes.add(inShell(OTHER_DEVICE));
        await this.#spread(page, before);
        step.readsBackOnce = true;
        if (Object.values(change).some(Boolean)) step.readBack = this.#readBack();
        else
          step.afterwards = async () => [
            { kind: 'remark', text: `the page sees ${describe(await environmentOf(page))}` },
          ];
      },
    };
  }

  async #spread(page: Page, before: Settings): Promise<void> {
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
  #send(session: CdpSession, tab: Tab, before: Settings, { device, size, colorScheme, offline }: Settings) {
    const calls: Promise<unknown>[] = [];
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
        session.send('Emulation.setUserAgentOverride', device ? this.#identityOf(device) : { userAgent: '' }),
      );
    }
    if (colorScheme !== before.colorScheme) {
      const features = [{ name: 'prefers-color-scheme', value: colorScheme ?? '' }];
      calls.push(session.send('Emulation.setEmulatedMedia', { features }));
    }
    if (offline !== before.offline) {
      const unthrottled = { latency: 0, downloadThroughput: -1, uploadThroughput: -1 };
      calls.push(session.send('Network.emulateNetworkConditions', { offline: offline === true, ...unthrottled }));
    }
    return calls;
  }

  #identityOf(device: Device) {
    return identityOf(device, this.#chromeVersion ?? '140');
  }

  #readBack(): Expectation {
    const { device, size, colorScheme, offline } = this.#settings;
    const { width, height } = size ?? device ?? {};
    const userAgent = device && this.#identityOf(device).userAgent;
    const wanted = { width, height, scale: device?.scale, touch: device && true, colorScheme, offline };
    const expected = describe(wanted);
    return {
      expected,
      async read(page) {
        const seen = await environmentOf(page);
        // A phone lays a page out as wide as the page asks, whatever its screen.
        const found = device ? { ...seen, ...seen.screen } : seen;
        const asked = Object.entries(found).filter(([key]) => wanted[key as keyof typeof wanted] !== undefined);
        const actual = describe(Object.fromEntries(asked));
        if (userAgent && seen.userAgent !== userAgent) return { holds: false, actual: `${actual}, another user agent` };
        const layout = width && seen.width !== width ? `; the page is laid out ${seen.width} px wide` : '';
        return { holds: actual === expected, actual: actual + layout };
      },
    };
  }
}

const environmentOf = (page: Page) => page.persist(async () => (await page.top()).engine.environment());

function describe({ width, height, scale, touch, colorScheme, offline }: Partial<Environment>): string {
  const parts = [width && `${width}×${height}`, scale && `scale ${Number(scale.toFixed(3))}`, touch && 'touch'];
  return [...parts, colorScheme, offline && 'offline'].filter(Boolean).join(', ');
}
