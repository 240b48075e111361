import type { Parameter } from '../../workflows/rows.ts';
import { itemsOf, readValue } from '../../workflows/values.ts';
import { useWords } from './words.ts';

/** Gives a parameter's value as a person would write it. */
export function useShowValue(): (type: Parameter['type'], text: string) => string {
  const words = useWords();
  return (type, text) => {
    const value = readValue(type, text);
    if (value === undefined) return text;
    if (type === 'boolean') return value === 'yes' ? words.yes : words.no;
    if (type === 'list') return itemsOf(value).join(words.separator);
    return type === 'datetime' ? value.replace('T', ' ') : value;
  };
}
