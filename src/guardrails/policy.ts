// What the user allows. A host reads it for each call, and no tool can change it.
import type { Bounds } from '../driver/tab/fence.ts';
import type { Asker } from './authority.ts';
import type { Secrets } from './secrets.ts';
import { isOnSite } from './sites.ts';

/** An approval that holds until it is revoked: for one control of one record, on one origin. */
export interface Grant {
  origin: string;
  subject: string;
  does: string;
  /** The record that the approval named. */
  beside?: string | undefined;
  /** A digest of that record and of its page's address. */
  boundTo?: string | undefined;
}

export interface Policy {
  /** A site must be on each of these lists. With none, every site is allowed. */
  allowedSites: string[][];
  blockedSites: string[];
  /** Every submit needs approval, and so does a script. */
  strict: boolean;
  /** No write leaves the browser. */
  readOnly: boolean;
  /** Every action is a dry run, whatever its caller asks, and a script's writes are refused too. */
  dryRun?: boolean | undefined;
  /** The addresses at which, the user says, a POST or a socket only reads. */
  readsByPost: string[];
  /** Neither `--yes` nor the caller's own `confirm` approves anything. */
  humanOnly: boolean;
  /**
   * The browser is a person's who does not take the caller for themselves, so its scripts and its reading of other
   * sites' cookies need approval too.
   */
  isGuest?: boolean | undefined;
  secrets: Secrets;
  /** `add` returns the id by which it is revoked. */
  grants: { has(grant: Grant): boolean; add(grant: Grant): string };
  /** Whether a model may open this `file:` address. */
  mayOpenFile(url: string): boolean;
  /** The origin of the host's own pages, which hold the keys and the settings. Nobody may work in them. */
  ownOrigin?: string;
}

const ALWAYS_ALLOWED = /^(|about:(blank|srcdoc)([?#].*)?|chrome:\/\/new-?tab(-page)?\/?)$/;
const BROWSERS_OWN = /^(about|chrome(-search|-untrusted)?|devtools|edge|view-source):/;

/**
 * The stricter of two policies. A confirmed ticket keeps the limits it was issued under, whoever confirms it and how.
 */
export function narrowed(policy: Policy, earlier: Policy): Policy {
  return {
    ...policy,
    allowedSites: [...policy.allowedSites, ...earlier.allowedSites],
    blockedSites: [...policy.blockedSites, ...earlier.blockedSites],
    strict: policy.strict || earlier.strict,
    readOnly: policy.readOnly || earlier.readOnly,
    dryRun: policy.dryRun || earlier.dryRun,
    mayOpenFile: earlier.mayOpenFile,
  };
}

export function boundsOf({ allowedSites, blockedSites, mayOpenFile, ownOrigin }: Policy, asker: Asker): Bounds {
  const hasLists = allowedSites.length + blockedSites.length > 0;
  const isModel = asker !== 'user';
  const isOwn = (url: string) => ownOrigin !== undefined && isOnSite(url, [ownOrigin]);
  const isBrowsers = (url: string) => isModel && BROWSERS_OWN.test(url);
  return {
    watched: hasLists ? '*' : isModel ? 'file://*' : undefined,
    objection(url) {
      if (ALWAYS_ALLOWED.test(url)) return undefined;
      if (isOwn(url)) return "is one of Surefoot's own pages";
      if (isOnSite(url, blockedSites)) return 'is on a blocked site';
      if (!allowedSites.every((list) => isOnSite(url, list))) return 'is not on an allowed site';
      if (isBrowsers(url)) return "is one of the browser's own pages";
      return isModel && url.startsWith('file:') && !mayOpenFile(url) ? 'is not in an allowed folder' : undefined;
    },
    causeOf: (url) => (isOwn(url) ? 'own-page' : isBrowsers(url) ? 'browsers-page' : undefined),
  };
}
