// Node's own fetch pays no heed to HTTPS_PROXY, HTTP_PROXY and NO_PROXY.
import type { RequestInit as ProxiedInit } from 'undici';
import { SurefootError } from '../../contracts/errors.ts';

type Environment = Record<string, string | undefined>;

/** A proxy's loopback is not ours. */
const THIS_MACHINE = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;
const UNREACHABLE = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH)$/;

/** As with curl, the name in small letters wins. */
const variableOf = (env: Environment, name: string) => [name.toLowerCase(), name].find((each) => env[each]?.trim());

/** A fetch that goes through the proxy that `env` names, if it names one. */
export function proxiedFetch(env: Environment): typeof fetch {
  const forHttp = variableOf(env, 'HTTP_PROXY');
  const forHttps = variableOf(env, 'HTTPS_PROXY') ?? forHttp;
  const routes = new Map<string, Promise<typeof fetch>>();
  return async (input, init) => {
    const { protocol, hostname } = new URL(input instanceof Request ? input.url : input);
    const variable = protocol === 'https:' ? forHttps : forHttp;
    if (!variable || THIS_MACHINE.test(hostname)) return fetch(input, init);
    const route = routes.get(variable) ?? through(variable, env);
    routes.set(variable, route);
    return (await route)(input, init);
  };
}

async function through(variable: string, env: Environment): Promise<typeof fetch> {
  const proxy = addressIn(variable, env);
  // It is CommonJS, whose names a bundle gives only under `default`.
  const undici = (await import('undici')).default as unknown as typeof import('undici');
  const dispatcher = new undici.EnvHttpProxyAgent({
    httpProxy: proxy.href,
    httpsProxy: proxy.href,
    noProxy: env[variableOf(env, 'NO_PROXY') ?? ''] ?? '',
    // Many proxies tunnel to port 443 only, so plain HTTP is handed to them as it is.
    proxyTunnel: false,
  });
  // The fetch of another version of Node may not know this dispatcher.
  return (input, init) =>
    undici.fetch(input as string | URL, { ...(init as ProxiedInit), dispatcher }).catch((error) => {
      throw faultOf(error, proxy, variable) ?? error;
    }) as unknown as Promise<Response>;
}

/** A bad address is not repeated, since it may hold a password. */
function addressIn(variable: string, env: Environment): URL {
  const text = env[variable]?.trim() ?? '';
  const url = URL.parse(text.includes('://') ? text : `http://${text}`);
  if (url && /^https?:$/.test(url.protocol) && !/%(?![\da-f]{2})/i.test(text)) return url;
  throw new SurefootError('usage', `${variable} is not the address of an http or https proxy`, {
    next: 'Write it as http://HOST:PORT or http://USER:PASSWORD@HOST:PORT, with signs in the password percent-encoded.',
  });
}

/** A failure of the proxy, which would otherwise pass for one of the server behind it. */
function faultOf(error: unknown, proxy: URL, variable: string): SurefootError | undefined {
  const fault = (what: string, next: string) =>
    new SurefootError('failed', `the proxy in ${variable}, ${proxy.host}, ${what}`, { next });
  const port = Number(proxy.port) || (proxy.protocol === 'https:' ? 443 : 80);
  type Link = { cause?: Link; errors?: Link[]; message?: string; code?: string; hostname?: string; port?: number };
  for (let link = error as Link | undefined; link; link = link.cause ?? link.errors?.[0]) {
    const status = Number(/^Proxy [\w ]+\((\d{3})\)/.exec(link.message ?? '')?.[1]);
    if (status === 407) return fault('needs a password, or another', 'Write it as http://USER:PASSWORD@HOST:PORT.');
    // A 5xx is about the server, and may pass.
    if (status < 500)
      return fault(`refuses the connection with ${status}`, 'Have the host allowed, or list it in NO_PROXY.');
    if (UNREACHABLE.test(link.code ?? '') && (link.hostname === proxy.hostname || link.port === port))
      return fault(`cannot be reached (${link.code})`, `Check ${variable}, or list the host in NO_PROXY.`);
  }
  return undefined;
}
