// Errors come from layers that write English, for a command line. This words them for the panel.
import type { Advice, AdvicePart } from '../../contracts/advice.ts';
import type { Cause, ModelCause } from '../../contracts/errors.ts';
import { defineWords } from '../words.ts';

type Explanation = [cause: string, next?: string | undefined];

type Explained = Exclude<
  Cause,
  'no-match' | 'out-of-view' | 'under-toast' | 'browser-prompt' | 'unsent' | 'needs-person' | 'no-display' | ModelCause
>;

const useCauses = defineWords<Record<Explained, Explanation>>(
  {
    'storage-full': ["The browser's storage is full.", 'Free some disk space, or delete old chats.'],
    'off-limits': [
      'Chrome does not let extensions work on this page.',
      'It protects its own pages, the Web Store, and any page that shows a part of another extension. Go to another page.',
    ],
    'browsers-page': [
      "This is one of Chrome's own pages, which Surefoot cannot work on.",
      'Go to a website, or name one in the task.',
    ],
    'own-page': [
      "This is one of Surefoot's own pages, which no task may use.",
      'Go to a website, or name one in the task.',
    ],
    'debugging-cancelled': [
      "You pressed Cancel on Chrome's debugging bar, so the work stopped.",
      'Surefoot needs that bar while it works. It comes back when you start again.',
    ],
    'tab-closed': [
      'The tab was closed.',
      'If something was being sent, check on the site whether it arrived before you repeat it.',
    ],
    busy: ['Something else is running.', 'Wait for it, or stop it.'],
    'tab-in-use': ['Surefoot is working in this tab from another window.', 'Wait for that to end, or use another tab.'],
    'no-file-access': [
      'Chrome does not let Surefoot read the files of this computer.',
      'To upload a file by its path, turn on “Allow access to file URLs” in the details of the extension.',
    ],
  },
  {
    'storage-full': ['浏览器的存储空间已满。', '请释放一些磁盘空间，或删除旧的对话。'],
    'off-limits': [
      'Chrome 不允许扩展程序操作此页面。',
      'Chrome 自带的页面、应用商店以及嵌有其他扩展程序内容的页面都受保护。请换一个页面。',
    ],
    'browsers-page': ['这是 Chrome 自带的页面，Surefoot 无法操作。', '请打开一个网站，或在任务中写明网址。'],
    'own-page': ['这是 Surefoot 自己的页面，任何任务都不能使用。', '请打开一个网站，或在任务中写明网址。'],
    'debugging-cancelled': [
      '你在 Chrome 的调试提示栏上点了“取消”，操作已停止。',
      'Surefoot 工作时需要保留该提示栏。重新开始后它会再次出现。',
    ],
    'tab-closed': ['标签页已被关闭。', '如果当时正在提交内容，请先到网站上确认是否已送达，再决定是否重试。'],
    busy: ['另一项工作正在进行。', '请等它结束，或先停止它。'],
    'tab-in-use': ['Surefoot 正在另一个窗口中操作此标签页。', '请等它结束，或换一个标签页。'],
    'no-file-access': [
      'Chrome 不允许 Surefoot 读取这台电脑上的文件。',
      '如需按路径上传文件，请在扩展程序的详情页中开启“允许访问文件网址”。',
    ],
  },
);

export const sentence = (text: string) =>
  text.charAt(0).toUpperCase() + text.slice(1) + (/[.!?…。]$/.test(text) ? '' : '.');

/** What Chrome does to us, in the user's language. Returns nothing for any other cause. */
export function useKnownCause(): (cause: Cause | undefined) => Explanation | undefined {
  const causes: Partial<Record<Cause, Explanation>> = useCauses();
  return (cause) => cause && causes[cause];
}

/** The panel has no command line, so a sentence that names a command or a flag is left out. */
export function withoutCommands(advice: Advice): string {
  const sentences: AdvicePart[][] = [[]];
  for (const part of [advice].flat()) {
    for (const piece of typeof part === 'string' ? part.split(/(?<=\. )/) : [part]) {
      sentences.at(-1)?.push(piece);
      if (typeof piece === 'string' && piece.endsWith('. ')) sentences.push([]);
    }
  }
  const kept = sentences.filter((parts) => parts.every((part) => typeof part === 'string'));
  return kept.flat().join('').trim();
}

interface Trouble {
  message: string;
  cause?: Cause | undefined;
  next?: Advice | undefined;
}

export function useExplain(): (trouble: Trouble) => Explanation {
  const knownCause = useKnownCause();
  return ({ message, cause, next = '' }) =>
    knownCause(cause) ?? [sentence(message), withoutCommands(next) || undefined];
}
