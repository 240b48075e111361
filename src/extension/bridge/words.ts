import { defineWords } from '../words.ts';

export const useWords = defineWords(
  {
    pair: 'Pair with this computer',
    run: 'Run this in a terminal:',
    code: {
      label: 'Pairing code',
      hint: 'Paste it when you are asked. It is a key to this browser, so show it to nobody.',
    },
    copy: 'Copy the code',
    waiting: 'Waiting for the command…',
    cancel: 'Cancel',
    paired: 'Paired. No program is connected now.',
    connected: (title: string) => `“${title}” is connected, and works in the tab group of that name.`,
    from: (folder: string) => `Started in ${folder}`,
    cutOff: 'Cut off',
    isCutOff: 'Programs are cut off from this browser.',
    allow: 'Allow again',
    unpair: 'Unpair',
    trustsYes: {
      label: 'Let a program approve by itself',
      hint: 'Its own yes then counts, which a batch may need. Otherwise you are asked here each time.',
    },
    asks: (title: string) => `“${title}” asks`,
    nothingAsked: 'Nothing waits for your approval.',
  },
  {
    pair: '与这台电脑配对',
    run: '请在终端运行：',
    code: { label: '配对码', hint: '按提示粘贴。它是这个浏览器的钥匙，请勿给他人看。' },
    copy: '复制配对码',
    waiting: '正在等待该命令…',
    cancel: '取消',
    paired: '已配对。目前没有程序连接。',
    connected: (title: string) => `“${title}”已连接，正在同名的标签页分组中工作。`,
    from: (folder: string) => `启动位置：${folder}`,
    cutOff: '切断',
    isCutOff: '已切断程序与这个浏览器的连接。',
    allow: '重新允许',
    unpair: '取消配对',
    trustsYes: {
      label: '允许程序自行批准',
      hint: '程序自己的批准将生效，批量任务可能需要。否则每次都会在这里询问你。',
    },
    asks: (title: string) => `“${title}”请求批准`,
    nothingAsked: '没有等待批准的操作。',
  },
);
