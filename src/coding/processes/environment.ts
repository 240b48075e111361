// What a program is given of the caller's environment: enough to find its tools, and no secret.
import { homedir } from 'node:os';
import { join } from 'node:path';

const HARMLESS =
  /^(PATH|PATHEXT|LANG|LC_\w+|TZ|USER|LOGNAME|CI|JAVA_HOME|M2_HOME|MAVEN_HOME|KOTLIN_HOME|CONDA_PREFIX|RUSTUP_\w+|PYENV_\w+|GOROOT|CHROME_PATH|SystemRoot)$/;
const FOR_THE_NETWORK =
  /^((https?|no|all)_proxy|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)|\w+_CA_BUNDLE|GIT_SSL_CAINFO|npm_config_registry|PIP_(INDEX_URL|CERT)|GOPROXY)$/i;

/** `cache` is where package managers keep what they fetch, apart from the user's own caches. */
export function environmentFor(
  given: NodeJS.ProcessEnv,
  { cache, network }: { cache: string; network: boolean },
): NodeJS.ProcessEnv {
  const kept = Object.entries(given).filter(([name]) => HARMLESS.test(name) || (network && FOR_THE_NETWORK.test(name)));
  return {
    RUSTUP_HOME: join(homedir(), '.rustup'),
    ...Object.fromEntries(kept),
    HOME: homedir(),
    NO_COLOR: '1',
    GIT_TERMINAL_PROMPT: '0',
    npm_config_cache: join(cache, 'npm'),
    npm_config_update_notifier: 'false',
    // Without a network, npm and pip would keep retrying for minutes.
    ...(!network && { npm_config_fetch_retries: '0', PIP_RETRIES: '0', CARGO_NET_RETRY: '0' }),
    MAVEN_OPTS: `-Dmaven.repo.local=${join(cache, 'maven')}`,
    CARGO_HOME: join(cache, 'cargo'),
    PIP_CACHE_DIR: join(cache, 'pip'),
    GOMODCACHE: join(cache, 'go'),
    XDG_CACHE_HOME: join(cache, 'other'),
  };
}
