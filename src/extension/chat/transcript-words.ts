import { defineWords } from '../words.ts';

export const useWords = defineWords(
  {
    approval: 'Your approval is needed',
    concerns: 'The page says this of it:',
    willSend: 'What will be sent',
    approve: 'Approve',
    always: 'Always approve this one',
    deny: 'Deny',
    approved: 'You approved.',
    denied: 'You declined.',
    notDone: 'Not done',
    undone: 'Since then the page has taken back what it showed, so the step above may not have worked.',
    cutOff: 'The panel was closed during this task. Look at the page before you repeat it.',
    answerIs: {
      contradicted: 'The task did not work, whatever the model says here:',
      unconfirmed: 'Nothing confirms what the model says here:',
    },
    openOptions: 'Open the options',
    cost: (steps: number, seconds: string, tokens: string) =>
      `${steps} ${steps === 1 ? 'step' : 'steps'} · ${seconds} s · ${tokens} tokens`,
    picture: 'The page after the action',
  },
  {
    approval: '需要你批准',
    concerns: '页面上的相关内容：',
    willSend: '将要发送的内容',
    approve: '批准',
    always: '以后都批准这个操作',
    deny: '拒绝',
    approved: '你已批准。',
    denied: '你已拒绝。',
    notDone: '未执行',
    undone: '页面随后撤回了之前显示的内容，上一步可能并没有成功。',
    cutOff: '任务进行中面板被关闭。重做之前请先查看页面。',
    answerIs: {
      contradicted: '无论模型在这里怎么说，任务都没有成功：',
      unconfirmed: '模型下面的说法没有得到证实：',
    },
    openOptions: '打开选项',
    cost: (steps, seconds, tokens) => `${steps} 步 · ${seconds} 秒 · ${tokens} 个词元`,
    picture: '操作之后的页面',
  },
);
