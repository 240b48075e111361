/** `Uint8Array.from` would first make a list of every byte, at many times the size. */
export function bytesOf(base64: string): Uint8Array {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
}
