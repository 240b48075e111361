// Lists of sites, and whether an address is on one.
import { SurefootError } from '../contracts/errors.ts';
import { quote } from '../text/text.ts';

interface Site {
  scheme?: string | undefined;
  /** Its subdomains belong to it. Empty for a whole scheme. */
  host: string;
  port?: string | undefined;
}

const SITE =
  /^(?:(https?:|file:|chrome-extension:)\/\/)?(?:\*?\.(?=\S))?([^\s/\\?#*@:]*|\[[\da-f:.]+\])(?::(\d+))?\/?$/i;
const HOST = /^([\w-]+(\.[\w-]+)*|\[.*\])$/;
const USUAL_PORTS: Record<string, string> = { 'http:': '80', 'https:': '443' };

/** Reads `example.com`, `*.example.com`, `localhost:3000`, `https://example.com`, `chrome-extension://ID` or `file://`. */
export function parseSite(pattern: string): Site {
  const [, scheme, address = '', port] = SITE.exec(pattern.trim()) ?? [];
  const url = `http://${address}:${port ?? ''}`;
  const host = URL.canParse(url) ? hostOf(new URL(url)) : '';
  // A pattern that could match nothing would, on the list of blocked sites, silently block nothing.
  if (address ? HOST.test(host) : scheme && !port)
    return { scheme: scheme?.toLowerCase(), host, port: port && String(Number(port)) };
  throw new SurefootError('usage', `${quote(pattern, 120)} is not a site`, {
    next: 'Give a host such as example.com or localhost:3000, or an origin such as https://example.com, with no path.',
  });
}

export function isOnSite(address: string, patterns: string[]): boolean {
  const inner = address.replace(/^(blob|filesystem|view-source):/, '');
  if (!URL.canParse(inner)) return false;
  const url = new URL(inner);
  return patterns.map(parseSite).some(({ scheme, host, port }) => {
    const isHost = !host || hostOf(url) === host || hostOf(url).endsWith(`.${host}`);
    const isScheme = scheme ? url.protocol === scheme : url.protocol in USUAL_PORTS;
    return isHost && isScheme && (!port || port === (url.port || USUAL_PORTS[url.protocol]));
  });
}

/** `example.com.` is the same host. */
const hostOf = ({ hostname }: URL) => hostname.replace(/\.+$/, '');
