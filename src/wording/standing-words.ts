import { inBoth } from './language.ts';
import type { Standing } from './standing.ts';

type Entry = [label: string, what?: string | undefined, next?: string];

const CHECK_FIRST = 'Check on the site before you try again, so that it is not saved twice.';
const CHECK_FIRST_ZH = '重试之前请先到网站上确认，以免重复保存。';

export const STANDINGS = inBoth<Record<Standing, Entry>>(
  {
    declined: ['You declined', 'You declined, so this was not sent.'],
    stopped: ['Stopped', 'You stopped this before it was sent.'],
    unapproved: ['Not sent', 'This needs your approval, and was not sent.'],
    'read-only': ['Not sent', 'Read-only is on, so nothing was sent.', 'Turn it off to make this change.'],
    'dry-run': ['Not sent', 'This was a dry run, so nothing was saved.', 'Turn the dry run off to do it for real.'],
    'not-done': ['Not done'],
    invalid: [
      'Not saved',
      'The form was not sent, because a field is not filled in rightly.',
      'Correct it, and try again.',
    ],
    saved: ['Saved', 'The site saved this. Surefoot saw it there afterwards.'],
    'saved-anyway': [
      'Saved',
      'The site did not answer properly, but it saved this. Surefoot saw it there afterwards.',
      'Do not send it again.',
    ],
    accepted: [
      'Probably saved',
      'The site accepted this, but Surefoot could not see it there afterwards.',
      'If it matters, look for it on the site.',
    ],
    altered: [
      'Saved wrongly',
      'The site saved something other than what was entered.',
      'Correct it on the site. Do not add it again.',
    ],
    refused: ['Not saved', 'The site refused this.', 'Put right what it objects to, and try again.'],
    'signed-out': ['Not saved', 'The site refused this, because you are not signed in.', 'Sign in, and try again.'],
    'not-kept': [
      'Probably not saved',
      'The site accepted this, but does not show it when it is loaded again.',
      CHECK_FIRST,
    ],
    'site-failed': ['Probably not saved', 'The site failed while it was saving this.', CHECK_FIRST],
    unanswered: [
      'May be saved',
      'This was sent, but the site did not answer. It may or may not have been saved.',
      CHECK_FIRST,
    ],
    unsaved: ['Not saved', 'This could not be saved.', 'Check your connection and the page, and try again.'],
    unsure: ['Not sure', 'Surefoot could not tell whether this took effect.', CHECK_FIRST],
    done: ['Done'],
    'no-effect': ['No effect', 'Nothing on the page changed.'],
    unmet: ['Did not work', undefined, 'Look at the page to see where it stands.'],
  },
  {
    declined: ['你已拒绝', '你拒绝了，所以没有发送。'],
    stopped: ['已停止', '你在发送之前停止了它。'],
    unapproved: ['未发送', '这一步需要你批准，没有发送。'],
    'read-only': ['未发送', '只读已开启，所以没有发送任何内容。', '要做这项改动，请先关闭只读。'],
    'dry-run': ['未发送', '这只是演练，没有保存任何内容。', '要真正执行，请关闭演练。'],
    'not-done': ['未执行'],
    invalid: ['未保存', '有字段填写不正确，表单没有提交。', '请改正后重试。'],
    saved: ['已保存', '网站已保存。Surefoot 随后在网站上看到了它。'],
    'saved-anyway': ['已保存', '网站没有正常回应，但已经保存。Surefoot 随后在网站上看到了它。', '请不要再次发送。'],
    accepted: ['应该已保存', '网站接受了，但 Surefoot 随后没能在网站上看到它。', '如果很重要，请到网站上确认。'],
    altered: ['保存有误', '网站保存的内容与输入的不一致。', '请到网站上改正，不要重新添加。'],
    refused: ['未保存', '网站拒绝了。', '请改正网站指出的问题，然后重试。'],
    'signed-out': ['未保存', '你没有登录，网站拒绝了。', '请登录后重试。'],
    'not-kept': ['很可能未保存', '网站接受了，但重新加载后并没有显示。', CHECK_FIRST_ZH],
    'site-failed': ['很可能未保存', '网站在保存时出错了。', CHECK_FIRST_ZH],
    unanswered: ['可能已保存', '内容已发出，但网站没有回应。可能已保存，也可能没有。', CHECK_FIRST_ZH],
    unsaved: ['未保存', '没能保存。', '请检查网络连接和页面，然后重试。'],
    unsure: ['无法确定', 'Surefoot 无法判断这一步是否已生效。', CHECK_FIRST_ZH],
    done: ['已完成'],
    'no-effect': ['没有效果', '页面没有任何变化。'],
    unmet: ['没有成功', undefined, '请查看页面现在的状态。'],
  },
);
