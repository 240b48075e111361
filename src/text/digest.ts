export const hex = (bytes: Uint8Array): string =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');

/** For what must be known again, and may hold a password or a record. */
export async function digestOf(terms: unknown[]): Promise<string> {
  const bytes = new TextEncoder().encode(JSON.stringify(terms));
  return hex(new Uint8Array(await crypto.subtle.digest('SHA-256', bytes)));
}
