import type { PanelCause } from '../../contracts/causes/panel.ts';
import { inBoth } from '../language.ts';
import type { Explanations } from './explanation.ts';

export const PANEL_TROUBLES = inBoth<Explanations<PanelCause>>(
  {
    'not-attached': ({ name }) => [
      `“${name}” was not uploaded, because you have not attached it.`,
      'A task can upload only what you attach with the paper clip.',
    ],
    'attachments-too-large': ({ megabytes }) => [
      `That was not attached: a chat's files may take ${megabytes} MB in all.`,
      'Remove one, or choose the file in the page yourself.',
    ],
    'attachment-unreadable': ({ name }) => [`“${name}” could not be read.`, 'Choose it again.'],
    restrained: ['This would change something, so it was not run.', 'Turn off Read only or Dry run to allow it.'],
    'not-an-export': [
      'This file is not an export of Surefoot, or it is cut short. Nothing was changed.',
      'Choose the file that “Export everything” saved.',
    ],
    'export-too-new': [
      'This file comes from a later version of Surefoot. Nothing was changed.',
      'Update the extension, and import it again.',
    ],
    'export-too-large': ({ megabytes }) => [
      `This file is larger than ${megabytes} MB. Nothing was changed.`,
      'Delete old chats where it came from, and export again.',
    ],
    'export-damaged': ['A part of this file is damaged. Nothing was changed.', 'Export it again.'],
    'batch-in-the-way': ['A batch is running, so nothing was changed.', 'Pause it, or wait for its end.'],
    'data-in-use': ['Some data is still in use.', 'Close the side panel, and erase again.'],
    'setting-unusable': [
      'Some stored settings cannot be read. They may come from a later version of Surefoot.',
      'Update the extension, or export and then erase your data in the options.',
    ],
    'secret-name': ['That cannot name a secret.', 'Use up to 64 letters, digits, dots, dashes and underscores.'],
    'secret-value': ({ min, max }) => [`A secret is one line of ${min} to ${max} characters.`, 'Nothing was stored.'],
    'secret-site': ['One of the sites is not a web address.', 'Give one such as https://example.com.'],
    'server-unusable': ({ name }) => [
      `The server “${name}” could not be reached, or did not let Surefoot in.`,
      'Check that it is running, and that its address and headers are right.',
    ],
  },
  {
    'not-attached': ({ name }) => [`你没有添加“${name}”，所以它没有被上传。`, '任务只能上传你用回形针按钮添加的附件。'],
    'attachments-too-large': ({ megabytes }) => [
      `未能添加：一个对话的附件总共不能超过 ${megabytes} MB。`,
      '请移除一个附件，或自己在页面上选择文件。',
    ],
    'attachment-unreadable': ({ name }) => [`无法读取“${name}”。`, '请重新选择。'],
    restrained: ['这一步会改动内容，所以没有执行。', '如需执行，请关闭“只读”或“演练”。'],
    'not-an-export': [
      '这不是 Surefoot 导出的文件，或者文件不完整。没有改动任何内容。',
      '请选择“导出全部数据”保存的文件。',
    ],
    'export-too-new': ['这个文件来自更新版本的 Surefoot。没有改动任何内容。', '请更新扩展程序后再导入。'],
    'export-too-large': ({ megabytes }) => [
      `这个文件超过了 ${megabytes} MB。没有改动任何内容。`,
      '请在原来的浏览器中删除旧对话，然后重新导出。',
    ],
    'export-damaged': ['这个文件有一部分已损坏。没有改动任何内容。', '请重新导出。'],
    'batch-in-the-way': ['有批量任务正在运行，所以没有改动任何内容。', '请暂停它，或等它结束。'],
    'data-in-use': ['部分数据仍在使用中。', '请关闭侧边栏，然后再清除一次。'],
    'setting-unusable': [
      '有些已保存的设置无法读取，可能来自更新版本的 Surefoot。',
      '请更新扩展程序，或在选项中先导出再清除你的数据。',
    ],
    'secret-name': ['这个名称不能用作机密名称。', '请使用最多 64 个字母、数字、点、连字符或下划线。'],
    'secret-value': ({ min, max }) => [`机密须为一行，长度为 ${min} 至 ${max} 个字符。`, '没有保存任何内容。'],
    'secret-site': ['其中一个网站不是有效的网址。', '请填写类似 https://example.com 的网址。'],
    'server-unusable': ({ name }) => [
      `无法连接服务器“${name}”，或它拒绝了 Surefoot。`,
      '请确认它正在运行，并且地址和请求头正确。',
    ],
  },
);
