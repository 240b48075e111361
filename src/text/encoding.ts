type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252';

/** Whether every byte has its place in an encoding. */
export function fitsEncoding(bytes: Uint8Array, encoding: string): boolean {
  try {
    new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

/** Windows PowerShell writes UTF-16, and older programs Windows-1252. */
export function encodingOf(bytes: Uint8Array): Encoding {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return 'utf-16be';
  return fitsEncoding(bytes, 'utf-8') ? 'utf-8' : 'windows-1252';
}

/** Text as editors and shells save it. */
export function decodeText(bytes: Uint8Array, encoding = encodingOf(bytes)): string {
  // Decoding as a stream avoids a fast path in some versions of Node, which reads Windows-1252 as Latin-1.
  return new TextDecoder(encoding).decode(bytes, { stream: encoding === 'windows-1252' });
}
