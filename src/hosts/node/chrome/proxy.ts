import { unescape as decode } from 'node:querystring';
import { SurefootError } from '../../../contracts/errors.ts';
import type { CdpSession } from '../../../contracts/ports.ts';
import { unawaited } from '../../../contracts/unawaited.ts';
import type { Credentials, HttpAuth } from '../../../driver/network/http-auth.ts';

export interface ProxySetting {
  /** Without credentials, so it may be shown and stored. */
  server: string;
  credentials?: Credentials | undefined;
}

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
 * Chrome tells of a challenge only for a request that it has paused, and a tab pauses few. So all are paused here, on the
 * browser's own session.
 */
export async function signInToProxy(root: CdpSession, auth: HttpAuth): Promise<void> {
  root.on('Fetch.requestPaused', ({ requestId }) => unawaited(root.send('Fetch.continueRequest', { requestId })));
  root.on('Fetch.authRequired', (challenge) => unawaited(auth.answer(root, challenge)));
  // trap-ok deadline: the supervisor races it.
  await root.send('Fetch.enable', { handleAuthRequests: true });
}
