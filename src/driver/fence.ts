// Keeps a session to the addresses that the guardrails allow, twice over: no other document is requested, and one that
// is there all the same, from a cache or from before, is neither read nor touched.
import { SurefootError } from '../contracts/errors.ts';
import type { Decision, Interceptor, Paused } from './debug/pauses.ts';
import { showUrl } from './requests.ts';

export interface Bounds {
  /** A pattern of the addresses to which there may be an objection, if there are any. */
  watched: string | undefined;
  /** Completes "the address …". */
  objection(url: string): string | undefined;
}

export class Fence implements Interceptor {
  readonly bypassesCaches = false;
  bounds: Bounds = { watched: undefined, objection: () => undefined };

  get patterns(): Interceptor['patterns'] {
    return this.bounds.watched ? [{ urlPattern: this.bounds.watched, resourceType: 'Document' }] : [];
  }

  decide({ request, resourceType }: Paused): Decision | undefined {
    const objection = resourceType === 'Document' && this.bounds.objection(request.url);
    return objection ? { fail: 'BlockedByClient', note: `blocked: it ${objection}` } : undefined;
  }

  /** Throws if there is an objection to the address. */
  check(url: string): void {
    const objection = this.bounds.objection(url);
    if (!objection) return;
    throw new SurefootError('failed', `${showUrl(url)} ${objection}`, {
      next: 'Open another page. Only the user can allow this one.',
    });
  }
}
