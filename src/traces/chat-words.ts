import { inBoth } from '../wording/language.ts';

export const CHAT_WORDS = inBoth(
  {
    nothingRan: 'Nothing ran',
    wholeTask: 'The whole task',
    cutOff: 'This run has not ended, or was cut off',
    failed: 'What failed',
    inDoubt: 'In doubt',
    modelSays: 'The model says:',
    step: (number: number) => `Step ${number}`,
    neverAnswered: 'It never answered.',
  },
  {
    nothingRan: '没有运行任何任务',
    wholeTask: '完整的任务',
    cutOff: '这次运行尚未结束，或已被中断',
    failed: '失败的步骤',
    inDoubt: '无法确定的步骤',
    modelSays: '模型的回答：',
    step: (number) => `第 ${number} 步`,
    neverAnswered: '这一步一直没有结果。',
  },
);
