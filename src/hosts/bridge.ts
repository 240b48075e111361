// The bridge lets a program on this machine, a guest, work in the user's own Chrome. Chrome starts a relay for the
// extension, which passes lines of JSON between it and each guest's socket. This is what they say.
import type { ErrorCode, ErrorDetails } from '../contracts/errors.ts';
import type { Download, TabHandle } from '../contracts/ports.ts';
import type { Asked, FieldValue } from '../contracts/verdicts.ts';
import { digestOf, hex } from '../text/digest.ts';
import type { CdpMessage } from './connection.ts';

export const NATIVE_HOST = 'surefoot.bridge';
/** It changes with any message below. */
export const PROTOCOL = 1;

/** Between the extension and the relay. `text` is any piece of a guest's stream, since Chrome limits a message to 1 MB. */
export type RelayMessage =
  { kind: 'listen'; name: string } | { kind: 'text'; guest: number; text: string } | { kind: 'end'; guest: number };

/** What the user allows in the extension. A guest keeps to this and to its own policy. */
export interface Limits {
  allowedSites: string[];
  blockedSites: string[];
  strict: boolean;
  readOnly: boolean;
  readsByPost: string[];
  humanOnly: boolean;
  ownOrigin: string;
}

export interface QuestionCard {
  deed: string;
  asked?: Asked | undefined;
  details: string[];
  sends: FieldValue[];
}

export interface Failure extends Pick<ErrorDetails, 'cause' | 'next'> {
  code: ErrorCode;
  message: string;
}

/** A tab's DevTools session is known by its `channel`. */
export type SentTab = Omit<TabHandle, 'session' | 'refused'> & { channel: number; title?: string };

/** What a guest can ask of the extension. */
export interface Calls {
  tabs(): Promise<SentTab[]>;
  activeTab(): Promise<SentTab | undefined>;
  newTab(): Promise<SentTab>;
  closeTab(id: string): Promise<void>;
  /** The guest goes on in this popup. */
  keepPopup(id: string): Promise<void>;
  captureDownloads(capture: boolean): Promise<void>;
  ask(ticket: string, card: QuestionCard): Promise<'once' | 'no' | 'nobody'>;
  withdraw(ticket: string): Promise<void>;
}

export type FromGuest =
  | { kind: 'hello'; protocol: number; nonce: string; name: string; folder: string }
  | { kind: 'proof'; proof: string }
  | { kind: 'call'; id: number; method: keyof Calls; args: unknown[] }
  | { kind: 'cdp'; channel: number; message: CdpMessage };

export type ToGuest =
  | { kind: 'challenge'; nonce: string; proof: string }
  /** The first one admits the guest. */
  | { kind: 'limits'; limits: Limits }
  | { kind: 'goodbye'; why: Failure }
  | { kind: 'reply'; id: number; result?: unknown; failure?: Failure }
  | { kind: 'cdp'; channel: number; message: CdpMessage; failure?: Failure }
  | { kind: 'tab-ended'; channel: number }
  | { kind: 'tab-refused'; channel: number; why: Failure }
  | { kind: 'popup'; tab: SentTab }
  | { kind: 'address'; id: string; url: string }
  | ({ kind: 'download'; id: number } & Pick<Download, 'name' | 'url' | 'frameId'>)
  | { kind: 'downloaded'; id: number; kept?: { path: string; bytes: number } | undefined };

export const randomKey = (): string => hex(crypto.getRandomValues(new Uint8Array(24)));

/** Each paired profile has a socket of its own. */
export const socketNameOf = async (key: string): Promise<string> => (await digestOf(['socket', key])).slice(0, 12);

/** Each side shows that it has the key, and neither sends it. */
export async function proofOf(key: string, side: 'guest' | 'extension', nonces: string[]): Promise<string> {
  const bytesOf = (text: string) => new TextEncoder().encode(text);
  const secret = await crypto.subtle.importKey('raw', bytesOf(key), { name: 'HMAC', hash: 'SHA-256' }, false, ['sign']);
  return hex(new Uint8Array(await crypto.subtle.sign('HMAC', secret, bytesOf(JSON.stringify([side, nonces])))));
}

/** What the user carries from the extension to `surefoot pair`. */
export const pairingCodeOf = (extensionId: string, key: string): string => `${extensionId}.${key}`;

export function readPairingCode(code: string): { extensionId: string; key: string } | undefined {
  const [, extensionId, key] = /^([a-p]{32})\.([\da-f]{48})$/.exec(code.trim()) ?? [];
  return extensionId && key ? { extensionId, key } : undefined;
}
