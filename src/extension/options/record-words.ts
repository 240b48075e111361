// For what the engine stores under its own keys: the audit log, and remembered approvals.
import { defineWords } from '../words.ts';

type ByKey = Record<string, string>;

/** The key comes from storage, and may be any text. */
export const wordFor = (words: ByKey, key = ''): string | undefined =>
  Object.hasOwn(words, key) ? words[key] : undefined;

export const useWords = defineWords(
  {
    tools: {
      page_act: 'Worked on a page',
      page_read: 'Read a page',
      page_text: 'Read a page',
      page_extract: 'Read records from a page',
      page_wait: 'Waited for a page',
      page_eval: 'Ran a script',
      page_screenshot: 'Took a picture of a page',
      browser_tabs: 'Looked at the tabs, or changed them',
      browser_history: 'Searched the history',
      browser_bookmarks: 'Used the bookmarks',
      browser_downloads: 'Used the downloads',
      ticket_confirm: 'Followed your answer',
      workflow_run: 'Ran a workflow',
      workflow_save: 'Saved a workflow',
      workflow_record: 'Began a recording',
      workflow_finish: 'Ended a recording',
    } as ByKey,
    serversTool: "Used a server's tool",
    otherTool: 'Used another tool',
    exits: { failed: 'Did not work', usage: 'Not run', approval: 'Asked you', unknown: 'Result not known' },
    risks: {
      pay: 'makes a payment',
      delete: 'deletes',
      send: 'sends',
      publish: 'publishes',
      'submit its form': 'submits a form',
      'act outside the browser': 'acts outside the browser',
      'save a file on this computer': 'saves a file',
    } as ByKey,
    otherRisk: 'may not be undone',
    approvals: {
      asked: 'you were asked',
      ticket: 'you approved',
      outdated: 'the page had changed since you approved',
      remembered: 'your approval was remembered',
      batch: 'you approved its batch',
      'in advance': 'approved beforehand',
      'follow-up': 'you approved the step before',
      'dry run': 'a dry run',
    } as ByKey,
    unnamed: 'A step with no name',
  },
  {
    tools: {
      page_act: '操作了页面',
      page_read: '查看了页面',
      page_text: '查看了页面',
      page_extract: '从页面读取了记录',
      page_wait: '等待了页面',
      page_eval: '运行了脚本',
      page_screenshot: '截取了页面',
      browser_tabs: '查看或调整了标签页',
      browser_history: '搜索了浏览记录',
      browser_bookmarks: '使用了书签',
      browser_downloads: '使用了下载内容',
      ticket_confirm: '按你的答复执行',
      workflow_run: '运行了工作流',
      workflow_save: '保存了工作流',
      workflow_record: '开始录制',
      workflow_finish: '结束录制',
    },
    serversTool: '使用了服务器的工具',
    otherTool: '使用了其他工具',
    exits: { failed: '未成功', usage: '未执行', approval: '已询问你', unknown: '结果未知' },
    risks: {
      pay: '会付款',
      delete: '会删除内容',
      send: '会发送内容',
      publish: '会发布内容',
      'submit its form': '会提交表单',
      'act outside the browser': '会在浏览器之外执行操作',
      'save a file on this computer': '会保存文件',
    },
    otherRisk: '可能无法撤销',
    approvals: {
      asked: '已询问你',
      ticket: '你已批准',
      outdated: '你批准之后页面发生了变化',
      remembered: '沿用了你记住的批准',
      batch: '你已批准所属的批量任务',
      'in advance': '已事先批准',
      'follow-up': '你已批准上一步',
      'dry run': '演练',
    },
    unnamed: '一个没有名称的步骤',
  },
);
