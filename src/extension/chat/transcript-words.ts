import { defineWords } from '../words.ts';

export const useWords = defineWords(
  {
    approval: 'Your approval is needed',
    concerns: 'The page says this of it:',
    willSend: 'What will be sent',
    approve: 'Approve',
    always: 'Always approve this one',
    deny: 'Deny',
    cutOff: 'The panel was closed during this task. Look at the page before you repeat it.',
    openOptions: 'Open the options',
    cost: (steps: number, seconds: string, tokens: string) =>
      `${steps} ${steps === 1 ? 'step' : 'steps'} · ${seconds} s · ${tokens} tokens`,
  },
  {
    approval: '需要你批准',
    concerns: '页面上的相关内容：',
    willSend: '将要发送的内容',
    approve: '批准',
    always: '以后都批准这个操作',
    deny: '拒绝',
    cutOff: '任务进行中面板被关闭。重做之前请先查看页面。',
    openOptions: '打开选项',
    cost: (steps, seconds, tokens) => `${steps} 步 · ${seconds} 秒 · ${tokens} 个词元`,
  },
);
