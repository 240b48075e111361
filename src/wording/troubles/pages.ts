import type { PageCause } from '../../contracts/causes/pages.ts';
import { inBoth } from '../language.ts';
import type { Explanations } from './explanation.ts';

export const PAGE_TROUBLES = inBoth<Explanations<PageCause>>(
  {
    'no-match': ({ name }) => [
      `Surefoot did not find ${name ? `“${name}”` : 'what it needed'} on the page.`,
      'Check that the right page is open.',
    ],
    ambiguous: ['Several things on the page fit, and Surefoot does not guess.', 'Say which one you mean.'],
    stale: ['The page changed just before this step.', 'Try again.'],
    hidden: ['What this step needs is hidden.', 'Open the menu or the section that holds it first.'],
    disabled: ({ name }) => [
      `${name ? `“${name}”` : 'What this step needs'} is greyed out.`,
      'The page may need something else filled in first.',
    ],
    covered: ['Something on the page is in the way, such as a banner or a dialog.', 'Close it, and try again.'],
    'out-of-view': ['What this step needs cannot be reached on the page.', 'Scroll to it, or make the window larger.'],
    'under-toast': ['A message on the page is in the way.', 'Close it, and try again.'],
    'no-choice': ({ name, value }) => [
      `“${value}” cannot be chosen${name ? ` in “${name}”` : ''}.`,
      'Write the choice as the page does.',
    ],
    'field-refuses': ({ name }) => [
      `${name ? `“${name}”` : 'The field'} does not take this value.`,
      'Check the value, and that the field can be edited.',
    ],
    'browser-prompt': ["One of Chrome's own prompts seems to be in the way.", 'Answer it, and try again.'],
    challenge: ['The site wants to check that you are a person.', 'Answer its check yourself, and then go on.'],
    unsaved: ['What was typed has not been saved, and leaving the page would lose it.', 'Save it first.'],
    'not-opened': ({ url }) => [`The site could not be opened: ${url}`, 'Check the address and your connection.'],
    'page-stuck': ['The page has stopped responding.', 'Reload it, and try again.'],
    'tab-closed': [
      'The tab was closed.',
      'If something was being sent, check on the site whether it arrived before you repeat it.',
    ],
    'browsers-page': [
      "This is one of Chrome's own pages, which Surefoot cannot work on.",
      'Go to a website, or name one in the task.',
    ],
    'own-page': [
      "This is one of Surefoot's own pages, which no task may use.",
      'Go to a website, or name one in the task.',
    ],
    'site-not-allowed': ({ url }) => [`Surefoot is not allowed on ${url}`, 'The lists of sites are in the options.'],
    'read-only': ['Read-only is on, so nothing was sent.', 'Turn it off to make this change.'],
    'approval-outdated': ['The page changed while you were being asked, so nothing was sent.', 'Try again.'],
  },
  {
    'no-match': ({ name }) => [
      `Surefoot 没有在页面上找到${name ? `“${name}”` : '所需的内容'}。`,
      '请确认打开的是正确的页面。',
    ],
    ambiguous: ['页面上有多处都符合，Surefoot 不会去猜。', '请说明你指的是哪一个。'],
    stale: ['页面在这一步之前刚好变了。', '请重试。'],
    hidden: ['这一步需要的内容被隐藏了。', '请先展开它所在的菜单或区域。'],
    disabled: ({ name }) => [`${name ? `“${name}”` : '这一步需要的内容'}目前不可用。`, '页面可能要求先填写别的内容。'],
    covered: ['页面上有东西挡住了，比如横幅或对话框。', '请关闭它后重试。'],
    'out-of-view': ['在页面上够不到这一步需要的内容。', '请滚动到它所在的位置，或把窗口调大。'],
    'under-toast': ['页面上的一条提示挡住了操作。', '请关闭它后重试。'],
    'no-choice': ({ name, value }) => [
      `${name ? `“${name}”中` : ''}无法选择“${value}”。`,
      '请按页面上的写法填写选项。',
    ],
    'field-refuses': ({ name }) => [
      `${name ? `“${name}”` : '这个字段'}不接受这个值。`,
      '请检查这个值，并确认该字段可以编辑。',
    ],
    'browser-prompt': ['Chrome 自己的提示框似乎挡住了操作。', '请先回应它，然后重试。'],
    challenge: ['网站要确认你是真人。', '请亲自完成验证，然后继续。'],
    unsaved: ['输入的内容还没有保存，离开页面会丢失。', '请先保存。'],
    'not-opened': ({ url }) => [`无法打开网站：${url}`, '请检查网址和网络连接。'],
    'page-stuck': ['页面没有响应。', '请重新加载后重试。'],
    'tab-closed': ['标签页已被关闭。', '如果当时正在提交内容，请先到网站上确认是否已送达，再决定是否重试。'],
    'browsers-page': ['这是 Chrome 自带的页面，Surefoot 无法操作。', '请打开一个网站，或在任务中写明网址。'],
    'own-page': ['这是 Surefoot 自己的页面，任何任务都不能使用。', '请打开一个网站，或在任务中写明网址。'],
    'site-not-allowed': ({ url }) => [`Surefoot 不得访问 ${url}`, '网站名单可以在选项中修改。'],
    'read-only': ['只读已开启，所以没有发送任何内容。', '要做这项改动，请先关闭只读。'],
    'approval-outdated': ['等你批准期间页面变了，所以没有发送任何内容。', '请重试。'],
  },
);
