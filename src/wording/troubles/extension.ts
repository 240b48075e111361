import type { ExtensionCause } from '../../contracts/errors.ts';
import { inBoth } from '../language.ts';
import type { Explanations } from './explanation.ts';

export const EXTENSION_TROUBLES = inBoth<Explanations<ExtensionCause>>(
  {
    'storage-full': ["The browser's storage is full.", 'Free some disk space, or delete old chats.'],
    'off-limits': [
      'Chrome does not let extensions work on this page.',
      'It protects its own pages, the Web Store, and any page that shows a part of another extension. Go to another page.',
    ],
    'debugging-cancelled': [
      "You pressed Cancel on Chrome's debugging bar, so the work stopped.",
      'Surefoot needs that bar while it works. It comes back when you start again.',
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
    'debugging-cancelled': [
      '你在 Chrome 的调试提示栏上点了“取消”，操作已停止。',
      'Surefoot 工作时需要保留该提示栏。重新开始后它会再次出现。',
    ],
    busy: ['另一项工作正在进行。', '请等它结束，或先停止它。'],
    'tab-in-use': ['Surefoot 正在另一个窗口中操作此标签页。', '请等它结束，或换一个标签页。'],
    'no-file-access': [
      'Chrome 不允许 Surefoot 读取这台电脑上的文件。',
      '如需按路径上传文件，请在扩展程序的详情页中开启“允许访问文件网址”。',
    ],
  },
);
