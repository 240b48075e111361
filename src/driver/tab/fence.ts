// Keeps a session to the addresses that the guardrails allow. No other document is requested. One that is there anyway,
// from a cache or from before, is neither read nor touched.
import { type Cause, SurefootError } from '../../contracts/errors.ts';
import { showUrl } from '../../values/urls.ts';

export interface Bounds {
  /** A URL pattern that covers every address that may be refused. Undefined if none can be. */
  watched: string | undefined;
  /** Why the address is refused, if it is. It completes "the address …". */
  objection(url: string): string | undefined;
  /** The error's `cause`, for an address that is refused. */
  causeOf?(url: string): Cause | undefined;
}

export class Fence {
  bounds: Bounds = { watched: undefined, objection: () => undefined };

  /** Throws if the address is not allowed. */
  check(url: string): void {
    checkAddress(url, this.bounds);
  }

  allows(url: string): boolean {
    return this.bounds.objection(url) === undefined;
  }
}

/** Names only the origin of a web page, since its path may tell what it holds. */
export function checkAddress(url: string, { objection, causeOf }: Omit<Bounds, 'watched'>): void {
  const why = objection(url);
  if (!why) return;
  const place =
    /^https?:/.test(url) && URL.canParse(url) ? new URL(url).origin : showUrl(url.replace(/(?<=^data:).*/s, ''));
  throw new SurefootError('failed', `${place} ${why}`, {
    cause: causeOf?.(url) ?? 'site-not-allowed',
    about: { url: place },
    next: 'Open another page. Only the user can allow this one.',
  });
}
