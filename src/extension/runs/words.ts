import { defineWords } from '../words.ts';

export const useWords = defineWords(
  {
    title: 'Runs',
    none: 'No runs yet',
    noneText: 'Each task that you give leaves a trace here: every action, its verdict, and a picture of the page.',
    toChat: 'Give a task',
    running: 'Running',
    more: 'Show more',
    trace: 'Trace',
    gone: 'This run has been deleted.',
    download: 'Download the trace',
    openChat: 'Open its chat',
  },
  {
    title: '运行记录',
    none: '还没有运行记录',
    noneText: '你交代的每个任务都会在这里留下轨迹：每个操作、它的结论，以及页面截图。',
    toChat: '交代一个任务',
    running: '运行中',
    more: '显示更多',
    trace: '轨迹',
    gone: '这条运行记录已被删除。',
    download: '下载轨迹',
    openChat: '打开所在的对话',
  },
);
