// Errors come from layers that write English, for a command line. This words them for the panel.
import { STORAGE_FULL } from '../../hosts/chrome/stored.ts';
import { defineWords } from '../words.ts';

type Explanation = [cause: string, next?: string | undefined];

const CAUSES = { storageFull: STORAGE_FULL };

const useCauses = defineWords<Record<keyof typeof CAUSES, Explanation>>(
  {
    storageFull: ["The browser's storage is full.", 'Free some disk space, or delete old chats.'],
  },
  {
    storageFull: ['浏览器的存储空间已满。', '请释放一些磁盘空间，或删除旧的对话。'],
  },
);

const FOR_A_TERMINAL = /`surefoot |stdin|(^|\s)--[a-z]|[A-Z]+_[A-Z_]+/;

export const sentence = (text: string) =>
  text.charAt(0).toUpperCase() + text.slice(1) + (/[.!?…。]$/.test(text) ? '' : '.');

/** What Chrome does to us is said in the user's language. Advice about commands and flags is left out. */
export function useExplain(): (message: string, next?: string) => Explanation {
  const causes = useCauses();
  return (message, next = '') => {
    const known = (Object.keys(CAUSES) as (keyof typeof CAUSES)[]).find((key) => message.includes(CAUSES[key]));
    if (known) return causes[known];
    const advice = next.split(/(?<=\.) /).filter((each) => !FOR_A_TERMINAL.test(each));
    return [sentence(message), advice.join(' ') || undefined];
  };
}
