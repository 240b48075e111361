// The library's public types. They import only files that tsconfig.json here lists, so that their declarations stand alone.
import type { Outcome } from '../contracts/verdicts.ts';
import type { ActionForm, Expect } from './action-types.ts';

export interface Options extends CallOptions {
  /** Shares the command line's session of this name, which outlives the program. By default the browser is its own. */
  session?: string;
  /** Works in the user's own Chrome, through the paired extension. */
  extension?: boolean;
  /** Attaches to a running Chrome: a port, a ws:// address, or `auto`. */
  cdp?: string | number;
  /** Sent when attaching, such as a hosted browser's key. */
  cdpHeaders?: Record<string, string>;
  headed?: boolean;
  /** A named profile, which stays signed in. */
  profile?: string;
  /** A channel such as `chrome-beta`, or a path. */
  browser?: string;
  proxy?: string;
  /** Hosts to reach without the proxy, as in `localhost,*.example.com`. */
  proxyBypass?: string;
  /** The language and formats that pages see, such as `de-DE`. */
  locale?: string;
  /** Such as `Europe/Berlin`. */
  timezone?: string;
  geolocation?: { latitude: number; longitude: number };
  /** Permissions that every page has, such as `notifications`. */
  grant?: string[];
  userAgent?: string;
  throttle?: 'slow-3g' | 'slow-4g' | 'fast-4g';
  /** The paths of scripts that run in every document, before the page's own. */
  initScripts?: string[];
  browserArgs?: string[];
  ignoreHttpsErrors?: boolean;
  /** Makes and uses passkeys in a virtual authenticator. */
  passkeys?: boolean;
  /** Lets every page offer WebMCP tools. */
  webmcp?: boolean;
  /** It goes to no site but these, such as `example.com`. They can only narrow those of the config. */
  allowedSites?: string[];
  blockedSites?: string[];
  /** Every submit and every script needs approval. */
  strict?: boolean;
  /** No write leaves the browser. */
  readOnly?: boolean;
  /** The addresses at which a POST or a socket only reads, such as `/api/search`. */
  readsByPost?: string[];
}

export interface CallOptions {
  /** 10,000 by default. */
  timeoutMs?: number;
  /** Approves paying, deleting, sending and publishing in advance. */
  yes?: boolean;
  /** Calls it off. An action whose input was sent by then is `unknown`. */
  signal?: AbortSignal;
}

export interface ActionOptions extends CallOptions {
  expect?: Expect;
  /** The address of a page that will show the saved record, for the second look. */
  lookAt?: string;
  /** Shows the write that it would send, and sends none. */
  dryRun?: boolean;
}

/** `on` and `to` are targets: `@e12`, CSS, XPath, `text=…`, `label=…` or `role=button[name="Save"]`. */
export type Action = Pick<ActionOptions, 'expect' | 'lookAt' | 'dryRun'> & ActionForm;

export interface Reply {
  /** Whether the command line would have exited 0. */
  ok: boolean;
  exit: number;
  /** As the command line prints it. */
  text: string;
}

export interface RecordingOptions extends CallOptions {
  /** A file or a folder. By default it is the one given to `start`, or else the current folder. */
  output?: string;
}

export interface RecordingReply extends Reply {
  /** The file that was written. `start` writes none. */
  path?: string;
}

export interface ActionReply extends Reply, Outcome {
  /** Of several actions, the outcomes before the last one that ran. */
  preceding?: Outcome[];
}
