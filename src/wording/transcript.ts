// The words that a run's transcript has both in the panel and in a trace.
import { inBoth } from './language.ts';

export const TRANSCRIPT = inBoth(
  {
    technical: 'Technical details',
    approved: 'You approved.',
    denied: 'You declined.',
    undone: 'Since then the page has taken back what it showed, so the step above may not have worked.',
    answerIs: {
      contradicted: 'The task did not work, whatever the model says here:',
      unconfirmed: 'Nothing confirms what the model says here:',
    },
    serverLeftOut: 'This task goes without some tools of your MCP servers. Check those in the options.',
    picture: 'The page after the action',
    enlarge: 'Enlarge',
  },
  {
    technical: '技术细节',
    approved: '你已批准。',
    denied: '你已拒绝。',
    undone: '页面随后撤回了之前显示的内容，上一步可能并没有成功。',
    answerIs: {
      contradicted: '无论模型在这里怎么说，任务都没有成功：',
      unconfirmed: '模型下面的说法没有得到证实：',
    },
    serverLeftOut: '这个任务无法使用你的 MCP 服务器的部分工具。请到选项中检查。',
    picture: '操作之后的页面',
    enlarge: '放大',
  },
);
