// What an action was, as a person would say it: "Click “Save”".
import type { Outcome } from '../contracts/verdicts.ts';
import { shorten } from '../text/text.ts';
import { inBoth, type Language } from './language.ts';

/** With the name of what it was done to, and without. */
type Verb = [named: string, bare: string];

const VERBS = inBoth<Record<string, Verb>>(
  {
    open: ['Open %', 'Open a page'],
    back: ['', 'Go back'],
    forward: ['', 'Go forward'],
    reload: ['', 'Reload the page'],
    click: ['Click “%”', 'Click'],
    dblclick: ['Double-click “%”', 'Double-click'],
    hover: ['Point at “%”', 'Move the pointer'],
    drag: ['Drag “%”', 'Drag'],
    scroll: ['', 'Scroll'],
    fill: ['Fill in “%”', 'Fill in a field'],
    type: ['Type in “%”', 'Type'],
    paste: ['Paste into “%”', 'Paste'],
    press: ['Press a key in “%”', 'Press a key'],
    select: ['Choose in “%”', 'Choose from a list'],
    'select-text': ['', 'Select text'],
    check: ['Tick “%”', 'Tick a box'],
    uncheck: ['Untick “%”', 'Untick a box'],
    upload: ['Attach a file to “%”', 'Attach a file'],
    download: ['Download “%”', 'Download a file'],
    read: ['', 'Read a value'],
    dialog: ['', "Answer the page's question"],
  },
  {
    open: ['打开 %', '打开页面'],
    back: ['', '后退'],
    forward: ['', '前进'],
    reload: ['', '重新加载页面'],
    click: ['点击“%”', '点击'],
    dblclick: ['双击“%”', '双击'],
    hover: ['指向“%”', '移动指针'],
    drag: ['拖动“%”', '拖动'],
    scroll: ['', '滚动'],
    fill: ['填写“%”', '填写字段'],
    type: ['在“%”中输入', '输入'],
    paste: ['粘贴到“%”', '粘贴'],
    press: ['在“%”中按键', '按键'],
    select: ['在“%”中选择', '从列表中选择'],
    'select-text': ['', '选中文字'],
    check: ['勾选“%”', '勾选'],
    uncheck: ['取消勾选“%”', '取消勾选'],
    upload: ['向“%”上传文件', '上传文件'],
    download: ['下载“%”', '下载文件'],
    read: ['', '读取一个值'],
    dialog: ['', '回答页面的询问'],
  },
);

const OTHER = inBoth('A step on the page', '页面上的一步操作');

export function nameStep(action: string | undefined, label: string | undefined, language: Language): string {
  const verbs = VERBS[language];
  if (!action || !Object.hasOwn(verbs, action)) return OTHER[language];
  const [named, bare] = verbs[action] as Verb;
  return named && label ? named.replace('%', () => shorten(label, 80)) : bare;
}

/** An action that was never sent does not say which it was, so its caller may give that as `intended`. */
export function stepOf({ action, label, asked }: Outcome, language: Language, intended?: string): string {
  return nameStep(action ?? asked?.action ?? intended, label ?? asked?.label, language);
}
