// What stands in a text where a secret was: `‹password›`, `‹card 2›`, or `‹secret NAME›` for a stored one.
import type { SecretKind } from '../contracts/secrets.ts';

const TYPED = '‹(?:password|card|cvc|code|token)(?: \\d+)?›';

/** The source of a regular expression without groups. */
export const ANY_STAND_IN = `${TYPED}|‹secret [\\w.-]{1,64}›`;

/** `count` tells the secrets of one kind apart. */
export const standInFor = (kind: SecretKind, count = 1): string => `‹${kind}${count > 1 ? ` ${count}` : ''}›`;

/** Those of stored secrets are not among them. */
export const standInsIn = (text: string): string[] => text.match(new RegExp(TYPED, 'g')) ?? [];

export const kindOfStandIn = (standIn: string) => /[a-z]+/.exec(standIn)?.[0] as SecretKind;
