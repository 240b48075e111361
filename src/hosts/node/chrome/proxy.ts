import { unescape as decode } from 'node:querystring';
import { SurefootError } from '../../../contracts/errors.ts';
import type { CdpSession } from '../../../contracts/ports.ts';
import { unawaited } from '../../../contracts/unawaited.ts';

export interface ProxySetting {
  /** Without credentials, so it may be shown and stored. */
  server: string;
  credentials?: { username: string; password: string } | undefined;
}

const MAX_CHALLENGES = 1000;

/** No error repeats the address, which may hold a password. */
export function parseProxy(address: string): ProxySetting {
  const text = address.includes('://') ? address : `http://${address}`;
  const url = URL.canParse(text) ? new URL(text) : undefined;
  const isServer = url && /^[\w.:[\]-]+$/.test(url.host) && /^\/?$/.test(url.pathname + url.search + url.hash);
  if (!isServer || !/^(https?|socks5):$/.test(url.protocol)) {
    throw new SurefootError('usage', 'the proxy is not the address of an http, https or socks5 server', {
      next: 'Write it as http://HOST:PORT or http://USER:PASSWORD@HOST:PORT, with a /, ? or # in the password percent-encoded.',
    });
  }
  const server = `${url.protocol}//${url.host}`;
  if (!url.username && !url.password) return { server };
  if (url.protocol === 'socks5:') {
    throw new SurefootError('usage', 'Chrome cannot sign in to a socks5 proxy', {
      next: 'Use an http or https proxy, or one that needs no password.',
    });
  }
  return { server, credentials: { username: decode(url.username), password: decode(url.password) } };
}

/** Chrome would go around the proxy for loopback. A later rule wins over an earlier one. */
export function proxyFlags({ server }: ProxySetting, bypass = ''): string[] {
  const rules = ['<-loopback>', ...bypass.split(/[\s,;]+/).filter(Boolean)];
  return [`--proxy-server=${server}`, `--proxy-bypass-list=${rules.join(';')}`];
}

/**
 * Answers the proxy's challenges, and no site's. Chrome tells of a challenge only for a request that it has paused, so
 * all are paused: on the browser's own session, which leaves the Fetch domain of each tab free.
 */
export async function signInToProxy(root: CdpSession, { credentials }: ProxySetting): Promise<void> {
  if (!credentials) return;
  const answered = new Set<string>();
  root.on('Fetch.requestPaused', ({ requestId }) => unawaited(root.send('Fetch.continueRequest', { requestId })));
  root.on('Fetch.authRequired', ({ requestId, authChallenge }) => {
    const answer = (response: 'Default' | 'CancelAuth' | 'ProvideCredentials', given = {}) =>
      unawaited(root.send('Fetch.continueWithAuth', { requestId, authChallengeResponse: { response, ...given } }));
    if (authChallenge.source !== 'Proxy') return answer('Default');
    // A second challenge means that the password is wrong.
    if (answered.delete(requestId)) return answer('CancelAuth');
    if (answered.size >= MAX_CHALLENGES) answered.clear();
    answered.add(requestId);
    answer('ProvideCredentials', credentials);
  });
  // trap-ok deadline: the supervisor races it.
  await root.send('Fetch.enable', { handleAuthRequests: true });
}
