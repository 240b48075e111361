// Keeps a session to the addresses that the guardrails allow, twice over: no other document is requested, and one that
// is there all the same, from a cache or from before, is neither read nor touched.
import { type Cause, SurefootError } from '../../contracts/errors.ts';
import { showUrl } from '../../values/urls.ts';

export interface Bounds {
  /** A pattern of the addresses to which there may be an objection, if there are any. */
  watched: string | undefined;
  /** Completes "the address …". */
  objection(url: string): string | undefined;
  /** For an address to which there is an objection. */
  causeOf?(url: string): Cause | undefined;
}

export class Fence {
  bounds: Bounds = { watched: undefined, objection: () => undefined };

  /** Throws if there is an objection to the address. */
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
    cause: causeOf?.(url),
    next: 'Open another page. Only the user can allow this one.',
  });
}
