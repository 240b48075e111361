// Time-based one-time codes (RFC 6238), from the seed that a site shows when its second factor is set up.
import { TOTP, URI } from 'otpauth';
import { usageError } from '../contracts/errors.ts';

/** Of 80 bits, the least that sites use. */
const SEED = /^[A-Z2-7]{16,}=*$/i;

/** Reads an `otpauth://` address, or a bare key in base32, which sites show in groups. No error repeats it. */
export function generatorOf(seed: string): TOTP {
  const key = seed.replace(/[\s-]/g, '');
  try {
    const generator = SEED.test(key) ? new TOTP({ secret: key }) : URI.parse(seed.trim());
    if (generator instanceof TOTP) return generator;
  } catch {
    // The message below fits every failure.
  }
  throw usageError(
    'that is not the seed of time-based one-time codes',
    'Give the key that the site shows beside its QR code, or the otpauth://totp/ address in that code.',
  );
}
