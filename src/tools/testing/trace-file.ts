// A performance trace as a file. It names every request with its headers, so it is masked as the network log is.
import type { Secrets } from '../../guardrails/secrets.ts';
import { maskHeader, maskUrl } from '../debug/mask.ts';

/** An event's own fields, which are the browser's words. */
const STRUCTURE = /^(cat|ph|s|scope|id|local|frame|requestId|navigationId)$/;

export function traceFileOf(events: object[], secrets: Secrets): string {
  const maskedTexts = new Map<string, string>();
  const maskText = (text: string) => {
    if (!maskedTexts.has(text))
      maskedTexts.set(text, secrets.redact(/[?#]|\/\/|eyJ/.test(text) ? maskUrl(text) : text));
    return maskedTexts.get(text);
  };
  const masked = (key: string, value: unknown) => {
    if (key === 'headers' && Array.isArray(value)) return value.map(maskHeader);
    return typeof value === 'string' && !STRUCTURE.test(key) ? maskText(value) : value;
  };
  return `{"traceEvents":[\n${events.map((event) => JSON.stringify(event, masked)).join(',\n')}\n]}\n`;
}
