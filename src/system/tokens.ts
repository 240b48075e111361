import { createHash, timingSafeEqual } from 'node:crypto';

const digest = (text: string) => createHash('sha256').update(text).digest();

/** Digests are compared, so that the time it takes tells nothing of the token, not even its length. */
export const isSameToken = (given: string, token: string): boolean => timingSafeEqual(digest(given), digest(token));
