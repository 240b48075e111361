import { defineWords } from '../words.ts';

export const useCommonWords = defineWords(
  {
    back: 'Back',
    cancel: 'Cancel',
    close: 'Close',
    save: 'Save',
    remove: 'Delete',
    stop: 'Stop',
    loading: 'Loading…',
    emptyValue: 'empty',
    statuses: {
      verified: 'Done',
      answered: 'Answered',
      unverified: 'Not confirmed',
      failed: 'Not done',
      unknown: 'Check the site',
      'needs-user': 'Needs you',
      stopped: 'Stopped',
      unfinished: 'Cut off',
    },
  },
  {
    back: '返回',
    cancel: '取消',
    close: '关闭',
    save: '保存',
    remove: '删除',
    stop: '停止',
    loading: '正在加载…',
    emptyValue: '空',
    statuses: {
      verified: '已完成',
      answered: '已回答',
      unverified: '未能确认',
      failed: '没有完成',
      unknown: '请到网站确认',
      'needs-user': '需要你处理',
      stopped: '已停止',
      unfinished: '已中断',
    },
  },
);
