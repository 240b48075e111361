// From `PROVIDER/NAME` to an address and a key.
import { type Advice, advise, command, flag } from '../../contracts/advice.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { quote } from '../../text/text.ts';
import { PROVIDERS } from './providers/index.ts';
import type { Provider } from './providers/provider.ts';

export interface Sources {
  env: Record<string, string | undefined>;
  /** From the user's config file. */
  providers: Record<string, { apiKey?: string; baseUrl?: string }>;
  /** In place of the global one. */
  fetch?: typeof fetch;
}

export interface Endpoint {
  provider: Provider;
  /** The provider's own name for the model. */
  name: string;
  baseUrl: string;
  /** `source` is how a message refers to it. */
  key?: { value: string; source: string };
}

export function endpointOf(model: string, givenUrl: string | undefined, { env, providers }: Sources): Endpoint {
  const { provider, name } = split(model);
  const configured = providers[provider.id] ?? {};
  const address = givenUrl || configured.baseUrl || provider.baseUrl;
  if (!address) {
    throw new SurefootError('usage', `${provider.id} needs the address of a server`, {
      next: advise`Give ${flag('base-url', 'URL')}, or run ${command(`config set providers.${provider.id}.baseUrl URL`)}.`,
    });
  }
  const url = parseAddress(address);
  // A key that was stored together with an address is that server's alone.
  const isElsewhere = configured.baseUrl && URL.parse(configured.baseUrl)?.origin !== url.origin;
  const key = [
    ...provider.keyVariables.map((source) => ({ source, value: env[source] })),
    { source: `providers.${provider.id}.apiKey`, value: isElsewhere ? undefined : configured.apiKey },
  ]
    .map(({ source, value }) => ({ source, value: value?.trim() ?? '' }))
    .find(({ value }) => value);
  if (!key && provider.hosted) {
    throw new SurefootError('usage', `there is no key for ${provider.id}`, {
      cause: 'no-key',
      next: howToSetKey(provider),
    });
  }
  if (key && /[^!-~]/.test(key.value)) {
    throw new SurefootError('usage', `the key in ${key.source} has characters that no key has`, {
      cause: 'wrong-key',
      next: 'Copy it again, without spaces or line breaks.',
    });
  }
  return { provider, name, baseUrl: url.href.replace(/\/+$/, ''), key };
}

export function howToSetKey({ id, keyVariables }: Provider): Advice {
  return advise`Set ${keyVariables[0] ?? 'a key'}, or run ${command(`config set providers.${id}.apiKey`)}.`;
}

function split(model: string): Pick<Endpoint, 'provider' | 'name'> {
  const [, id, name] = /^([^/]+)\/(.+)$/.exec(model.trim()) ?? [];
  const provider = PROVIDERS.find((each) => each.id === id);
  if (provider && name) return { provider, name };
  throw new SurefootError(
    'usage',
    id ? `there is no provider ${quote(id, 40)}` : `${quote(model, 80)} is no PROVIDER/NAME`,
    {
      next: advise`Give ${flag('model', 'PROVIDER/NAME')}. The providers are ${PROVIDERS.map((each) => each.id).join(', ')}.`,
    },
  );
}

/** A bad address is not repeated, since it may hold a key. */
function parseAddress(address: string): URL {
  const url = URL.parse(address);
  if (url && /^https?:$/.test(url.protocol) && url.href === url.origin + url.pathname) return url;
  throw new SurefootError('usage', 'a base URL starts with http:// or https://, and has no password or query', {
    cause: 'not-a-model',
    next: 'Write it as in http://127.0.0.1:8080/v1.',
  });
}
