/** `Uint8Array.from` would first make a list of every byte, at many times the size. */
export function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
}

export function toBase64(bytes: Uint8Array): string {
  const chunks = [];
  for (let at = 0; at < bytes.length; at += 0x4000)
    chunks.push(String.fromCharCode(...bytes.subarray(at, at + 0x4000)));
  return btoa(chunks.join(''));
}

/** Bytes that are no UTF-8 become replacement characters, so the text in a binary message can still be found. */
export function textOfBase64(base64: string): string {
  return new TextDecoder().decode(bytesOf(base64));
}
