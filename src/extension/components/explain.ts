// Errors come from layers that write English, for a command line. This words them for the panel.
import { BROWSERS_PAGE, OWN_PAGE } from '../../guardrails/policy.ts';
import { CANCELLED, OFF_LIMITS, TAB_CLOSED, TAKEN } from '../../hosts/chrome/debugger.ts';
import { NO_FILE_ACCESS } from '../../hosts/chrome/files.ts';
import { STORAGE_FULL } from '../../hosts/chrome/stored.ts';
import { defineWords } from '../words.ts';

type Explanation = [cause: string, next?: string | undefined];

export const BUSY = 'something else is running';

const CAUSES = {
  storageFull: STORAGE_FULL,
  offLimits: OFF_LIMITS,
  browsersPage: BROWSERS_PAGE,
  ownPage: OWN_PAGE,
  cancelled: CANCELLED,
  tabClosed: TAB_CLOSED,
  taken: TAKEN,
  busy: BUSY,
  noFileAccess: NO_FILE_ACCESS,
};

const useCauses = defineWords<Record<keyof typeof CAUSES, Explanation>>(
  {
    storageFull: ["The browser's storage is full.", 'Free some disk space, or delete old chats.'],
    offLimits: [
      'Chrome does not let extensions work on this page.',
      'It protects its own pages, the Web Store, and any page that shows a part of another extension. Go to another page.',
    ],
    browsersPage: [
      "This is one of Chrome's own pages, which Surefoot cannot work on.",
      'Go to a website, or name one in the task.',
    ],
    ownPage: [
      "This is one of Surefoot's own pages, which no task may use.",
      'Go to a website, or name one in the task.',
    ],
    cancelled: [
      "You pressed Cancel on Chrome's debugging bar, so the work stopped.",
      'Surefoot needs that bar while it works. It comes back when you start again.',
    ],
    tabClosed: [
      'The tab was closed.',
      'If something was being sent, check on the site whether it arrived before you repeat it.',
    ],
    busy: ['Something else is running.', 'Wait for it, or stop it.'],
    taken: ['Surefoot is working in this tab from another window.', 'Wait for that to end, or use another tab.'],
    noFileAccess: [
      'Chrome does not let Surefoot read the files of this computer.',
      'To upload a file by its path, turn on “Allow access to file URLs” in the details of the extension.',
    ],
  },
  {
    storageFull: ['浏览器的存储空间已满。', '请释放一些磁盘空间，或删除旧的对话。'],
    offLimits: [
      'Chrome 不允许扩展程序操作此页面。',
      'Chrome 自带的页面、应用商店以及嵌有其他扩展程序内容的页面都受保护。请换一个页面。',
    ],
    browsersPage: ['这是 Chrome 自带的页面，Surefoot 无法操作。', '请打开一个网站，或在任务中写明网址。'],
    ownPage: ['这是 Surefoot 自己的页面，任何任务都不能使用。', '请打开一个网站，或在任务中写明网址。'],
    cancelled: [
      '你在 Chrome 的调试提示栏上点了“取消”，操作已停止。',
      'Surefoot 工作时需要保留该提示栏。重新开始后它会再次出现。',
    ],
    tabClosed: ['标签页已被关闭。', '如果当时正在提交内容，请先到网站上确认是否已送达，再决定是否重试。'],
    busy: ['另一项工作正在进行。', '请等它结束，或先停止它。'],
    taken: ['Surefoot 正在另一个窗口中操作此标签页。', '请等它结束，或换一个标签页。'],
    noFileAccess: [
      'Chrome 不允许 Surefoot 读取这台电脑上的文件。',
      '如需按路径上传文件，请在扩展程序的详情页中开启“允许访问文件网址”。',
    ],
  },
);

const FOR_A_TERMINAL = /`surefoot |stdin|(^|\s)--[a-z]|[A-Z]+_[A-Z_]+/;

export const sentence = (text: string) =>
  text.charAt(0).toUpperCase() + text.slice(1) + (/[.!?…。]$/.test(text) ? '' : '.');

/** The panel shows in its own way that an action needs approval. */
export const deedIn = (summary = '') => summary.replace(/, which needs .*approval$/, '');

/** What Chrome does to us, in the user's language. Returns nothing for any other message. */
export function useKnownCause(): (message: string) => Explanation | undefined {
  const causes = useCauses();
  return (message) => {
    const known = (Object.keys(CAUSES) as (keyof typeof CAUSES)[]).find((key) => message.includes(CAUSES[key]));
    return known && causes[known];
  };
}

/** Any message, for the panel. Advice about commands and flags is left out. */
export function useExplain(): (message: string, next?: string) => Explanation {
  const knownCause = useKnownCause();
  return (message, next = '') => {
    const known = knownCause(message);
    if (known) return known;
    const advice = next.split(/(?<=\.) /).filter((each) => !FOR_A_TERMINAL.test(each));
    return [sentence(message), advice.join(' ') || undefined];
  };
}
