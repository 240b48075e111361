// A virtual authenticator, which makes and uses passkeys with nobody there. Chrome gives each tab its own, so they are
// kept alike here.
import type { Protocol } from 'devtools-protocol';
import { messageOf } from '../../contracts/errors.ts';
import type { CdpSession } from '../../contracts/ports.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import type { Tab, TabInstrument } from './tab.ts';

export type Passkey = Protocol.WebAuthn.Credential;

const AUTHENTICATOR: Protocol.WebAuthn.VirtualAuthenticatorOptions = {
  protocol: 'ctap2',
  transport: 'internal',
  hasResidentKey: true,
  hasUserVerification: true,
  isUserVerified: true,
};

// trap-ok deadline: a tab's `ready` is raced by whoever waits for it, and nobody waits for the rest.
export class Passkeys implements TabInstrument {
  #passkeys: Passkey[];
  readonly #save: (passkeys: Passkey[]) => void;
  /** The id of each tab's authenticator. */
  readonly #authenticators = new Map<CdpSession, string>();

  constructor(passkeys: Passkey[], save: (passkeys: Passkey[]) => void) {
    this.#passkeys = passkeys;
    this.#save = save;
  }

  install(session: CdpSession, tab: Tab): Promise<unknown>[] {
    if (session !== tab.session) return [];
    session.onEnd(() => this.#authenticators.delete(session));
    // A site may refuse a passkey whose count of signatures has gone back, so each use is passed on too.
    for (const event of ['WebAuthn.credentialAdded', 'WebAuthn.credentialAsserted'] as const)
      session.on(event, ({ credential }) => this.#keep(credential, tab));
    return [session.send('WebAuthn.enable', {}), this.#plugIn(session)];
  }

  async #plugIn(session: CdpSession): Promise<void> {
    const { authenticatorId } = await session.send('WebAuthn.addVirtualAuthenticator', { options: AUTHENTICATOR });
    this.#authenticators.set(session, authenticatorId);
    await Promise.all(
      this.#passkeys.map((credential) => session.send('WebAuthn.addCredential', { authenticatorId, credential })),
    );
  }

  #keep(credential: Passkey, from: Tab): void {
    const replaced = this.#passkeys.filter((other) => replaces(credential, other));
    this.#passkeys = [...this.#passkeys.filter((other) => !replaced.includes(other)), credential];
    try {
      this.#save(this.#passkeys);
    } catch (error) {
      from.note({ kind: 'remark', text: `the passkey will be lost with this browser: ${messageOf(error)}` });
    }
    for (const [session, authenticatorId] of this.#authenticators) {
      if (session === from.session) continue;
      for (const { credentialId } of replaced)
        unawaited(session.send('WebAuthn.removeCredential', { authenticatorId, credentialId }));
      unawaited(session.send('WebAuthn.addCredential', { authenticatorId, credential }));
    }
  }
}

/** An authenticator holds one discoverable passkey for each account of a site. */
function replaces(newer: Passkey, older: Passkey): boolean {
  const isSameAccount = newer.rpId === older.rpId && newer.userHandle === older.userHandle;
  return (
    newer.credentialId === older.credentialId ||
    (isSameAccount && newer.isResidentCredential && older.isResidentCredential)
  );
}
