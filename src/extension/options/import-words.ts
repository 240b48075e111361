import type { Counts } from '../../hosts/chrome/import/index.ts';
import type { Widening } from '../../hosts/chrome/import/settings.ts';
import { plural } from '../../text/text.ts';
import { defineWords } from '../words.ts';

type Widenings = Record<Widening['kind'], (name: string, site: string) => string>;

const inEnglish = ({ chats, workflows, batches }: Counts) =>
  `${plural(chats, 'chat')}, ${plural(workflows, 'workflow')} and ${batches} ${batches === 1 ? 'batch' : 'batches'}`;
const inChinese = ({ chats, workflows, batches }: Counts) =>
  `${chats} 个对话、${workflows} 个工作流和 ${batches} 个批量任务`;

export const useWords = defineWords(
  {
    question: 'Import this file?',
    holds: (counts: Counts) => `It holds ${inEnglish(counts)}. They are added to yours, and nothing here is replaced.`,
    tightens: 'Its limits on sites and on saving are added to yours.',
    lacksKeys: 'It was exported without keys, so the models, secrets and servers that need one are left out.',
    widens: { label: 'Also allow the following', hint: 'Tick this only if the file is your own.' },
    widenings: {
      model: (_name, site) => `Send the text of pages to the model at ${site}`,
      server: (name, site) => `Use the tools of the server “${name}” at ${site}`,
      secret: (name, site) => `Type the secret “${name}” on ${site}`,
      approval: (name, site) => `Use “${name}” on ${site} without asking`,
      reads: (name) => `Let requests to ${name} out, even while read-only`,
    } as Widenings,
    confirm: 'Import',
    added: (counts: Counts) => `Imported ${inEnglish(counts)}.`,
    nothingNew: 'Imported. Its chats, workflows and batches were all here already.',
    renamed: (from: string, to: string) => `You have another “${from}”, so the file's is called “${to}”.`,
  },
  {
    question: '导入这个文件？',
    holds: (counts) => `其中有 ${inChinese(counts)}。它们会加入你现有的数据，不会替换任何内容。`,
    tightens: '文件中对网站和保存操作的限制会加入你现有的限制。',
    lacksKeys: '导出时没有包含密钥，所以需要密钥的模型、机密和服务器不会导入。',
    widens: { label: '同时允许以下各项', hint: '只有文件是你自己的，才勾选此项。' },
    widenings: {
      model: (_name, site) => `把页面文字发送给位于 ${site} 的模型`,
      server: (name, site) => `使用位于 ${site} 的服务器“${name}”的工具`,
      secret: (name, site) => `在 ${site} 上输入机密“${name}”`,
      approval: (name, site) => `在 ${site} 上使用“${name}”时不再询问`,
      reads: (name) => `即使在只读时，也放行发往 ${name} 的请求`,
    },
    confirm: '导入',
    added: (counts) => `已导入 ${inChinese(counts)}。`,
    nothingNew: '导入完成。文件中的对话、工作流和批量任务这里都已经有了。',
    renamed: (from, to) => `你已有另一个“${from}”，所以文件中的那个改名为“${to}”。`,
  },
);
