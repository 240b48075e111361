// Answers to HTTP challenges (Basic, Digest, NTLM). Left alone, Chrome would ask in a prompt that no command can reach.
import type { Protocol } from 'devtools-protocol';
import { dropOldest } from '../../contracts/oldest.ts';
import type { CdpSession } from '../../contracts/ports.ts';

export interface Credentials {
  username: string;
  password: string;
}

type Challenge = Protocol.Fetch.AuthRequiredEvent;

const MAX_KEPT = 1000;

export class HttpAuth {
  /** Looks among the user's stored secrets. */
  stored: (origin: string) => Credentials | undefined = () => undefined;
  readonly #isVisible: boolean;
  readonly #proxy: Credentials | undefined;
  readonly #fromAddresses = new Map<string, Credentials>();
  readonly #answered = new Map<string, true>();

  constructor(isVisible: boolean, proxy?: Credentials) {
    this.#isVisible = isVisible;
    this.#proxy = proxy;
  }

  /** Keeps the credentials that an address carried, for its origin alone. */
  remember(origin: string, credentials: Credentials): void {
    dropOldest(this.#fromAddresses.set(origin, credentials), MAX_KEPT);
  }

  /** Returns what to tell the caller, if a site's page stays closed. */
  async answer(session: CdpSession, challenge: Challenge): Promise<string | undefined> {
    const { requestId, authChallenge, resourceType } = challenge;
    const isProxy = authChallenge.source === 'Proxy';
    const { origin } = new URL(challenge.request.url);
    const known = isProxy ? this.#proxy : (this.#fromAddresses.get(origin) ?? this.stored(origin));
    // A second challenge to the same request means that the password is wrong.
    const key = `${requestId} ${isProxy || origin}`;
    const wasRefused = this.#answered.delete(key);
    const isAnswered = known !== undefined && !wasRefused;
    if (isAnswered) dropOldest(this.#answered.set(key, true), MAX_KEPT);
    // In a browser that shows, a person can answer Chrome's own prompt.
    const otherwise = this.#isVisible && !wasRefused ? 'Default' : 'CancelAuth';
    // trap-ok deadline: no command waits for this answer.
    await session.send('Fetch.continueWithAuth', {
      requestId,
      authChallengeResponse: isAnswered ? { response: 'ProvideCredentials', ...known } : { response: otherwise },
    });
    if (isAnswered || isProxy || resourceType !== 'Document') return undefined;
    return wasRefused
      ? `${origin} refused the user name and password`
      : `${origin} asks for a user name and a password: open it as USER:PASSWORD@HOST, or the user stores them with \`surefoot secret set NAME ${origin} --http-user USER\``;
  }
}
