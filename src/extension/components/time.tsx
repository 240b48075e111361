import { useLanguage } from '../words.ts';

export function Time({ at }: { at: number | string }) {
  const date = new Date(at);
  const shown = date.toLocaleString(useLanguage(), { dateStyle: 'medium', timeStyle: 'short' });
  return <time dateTime={date.toISOString()}>{shown}</time>;
}
