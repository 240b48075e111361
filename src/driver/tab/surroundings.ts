// What the user has set around every page of a session. No tool changes it.
import type { CdpSession } from '../../contracts/ports.ts';

/** The latency is in milliseconds, and each throughput in bytes a second. */
export const NETWORKS = {
  'slow-3g': { latency: 2000, downloadThroughput: 50_000, uploadThroughput: 50_000 },
  'slow-4g': { latency: 560, downloadThroughput: 180_000, uploadThroughput: 84_000 },
  'fast-4g': { latency: 165, downloadThroughput: 1_000_000, uploadThroughput: 170_000 },
};

export interface Surroundings {
  locale?: string | undefined;
  timezone?: string | undefined;
  geolocation?: { latitude: number; longitude: number } | undefined;
  userAgent?: string | undefined;
  network?: keyof typeof NETWORKS | undefined;
  /** Their sources. */
  initScripts?: string[] | undefined;
  ignoresHttpsErrors?: boolean | undefined;
}

const ACCURACY_METRES = 10;

/**
 * Sets, or lifts, all but the user agent and the network, which `Emulation` also changes. A locale and a time zone belong
 * to a renderer process, so Chrome refuses them to its second tab, which has them already.
 */
export function surround(session: CdpSession, given: Surroundings, isOn: boolean): Promise<unknown>[] {
  const { locale, timezone, geolocation, initScripts = [], ignoresHttpsErrors } = given;
  return [
    locale && session.send('Emulation.setLocaleOverride', isOn ? { locale } : {}),
    timezone && session.send('Emulation.setTimezoneOverride', { timezoneId: isOn ? timezone : '' }),
    geolocation && session.send('Emulation.setGeolocationOverride', { ...geolocation, accuracy: ACCURACY_METRES }),
    ignoresHttpsErrors && session.send('Security.setIgnoreCertificateErrors', { ignore: isOn }),
    ...initScripts.map((source) => isOn && session.send('Page.addScriptToEvaluateOnNewDocument', { source })),
  ].filter((call) => call instanceof Promise);
}
