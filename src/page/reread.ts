import type { Reread } from '../contracts/display.ts';

const MAX_CHARS = 3_000_000;

/** The engine's `fetch` is not the page's, so no script of the page hears of this. */
export async function reread({ url, timeoutMs, ...request }: Reread): Promise<string | undefined> {
  const credentials = new URL(url).origin === location.origin ? 'same-origin' : 'include';
  const signal = AbortSignal.timeout(timeoutMs);
  const answer = fetch(url, { ...request, credentials, signal, cache: 'no-store', redirect: 'manual' });
  return answer
    .then(async (response) => (response.ok ? (await response.text()).slice(0, MAX_CHARS) : undefined))
    .catch(() => undefined);
}
