// A document that is itself a file, such as a PDF or an image that Chrome shows in a tab.
import { toBase64 } from '../text/base64.ts';

export function saveDocument(): boolean {
  if (/html/.test(document.contentType)) return false;
  const link = document.createElementNS('http://www.w3.org/1999/xhtml', 'a') as HTMLAnchorElement;
  Object.assign(link, { href: location.href, download: '' }).click();
  return true;
}

export async function readDocument(
  maxBytes: number,
): Promise<{ base64: string } | { problem: 'unavailable' | 'too-large' }> {
  const response = await fetch(location.href, { cache: 'force-cache' }).catch(() => undefined);
  if (!response?.ok) return { problem: 'unavailable' };
  const isTooLarge = Number(response.headers.get('content-length')) > maxBytes;
  const file = isTooLarge ? undefined : await response.blob();
  if (!file || file.size > maxBytes) return { problem: 'too-large' };
  return { base64: toBase64(new Uint8Array(await file.arrayBuffer())) };
}
