import { inBoth } from '../../wording/language.ts';
import type { RowLabel } from '../report/statuses.ts';

/** `means` and `next` fit one row as well as many. */
export const LABEL_WORDS = inBoth<Record<RowLabel, { name: string; means: string; next?: string }>>(
  {
    stored: { name: 'Saved', means: 'Saved, and seen on the site afterwards.' },
    accepted: {
      name: 'Probably saved',
      means: 'The site accepted it, but Surefoot did not see it stored.',
      next: 'To be sure, look for it on the site.',
    },
    verified: { name: 'Confirmed', means: 'Sent, and the page showed what was expected.' },
    read: { name: 'Read', means: 'Read from the site. Nothing had to be saved.' },
    found: { name: 'On the site', means: 'Found on the site, so it is not sent again.' },
    done: { name: 'Marked as done', means: 'You said that it is on the site.' },
    unverified: {
      name: 'Unproven',
      means: 'Sent, but the workflow has no check that proves it.',
      next: 'Look for it on the site.',
    },
    refused: { name: 'Refused', means: 'Not saved: the site refused it.' },
    failed: { name: 'Not saved', means: 'Nothing was saved.' },
    'in-doubt': {
      name: 'In doubt',
      means: 'It may have been saved, so it is not sent again unless you say so.',
      next: 'Look for it on the site, and then decide.',
    },
    skipped: { name: 'Skipped', means: 'You left it out, so it is not sent again.' },
    pending: { name: 'Not sent', means: 'Not sent yet.' },
  },
  {
    stored: { name: '已保存', means: '已保存，之后也在网站上看到了。' },
    accepted: {
      name: '应该已保存',
      means: '网站已接受，但 Surefoot 没有看到它被保存下来。',
      next: '如需确认，请到网站上查看。',
    },
    verified: { name: '页面已确认', means: '已发送，页面显示了预期的结果。' },
    read: { name: '已读取', means: '已从网站读取，没有需要保存的内容。' },
    found: { name: '已在网站上', means: '已在网站上找到，不会再发送。' },
    done: { name: '已记为完成', means: '你已确认它在网站上。' },
    unverified: { name: '未证实', means: '已发送，但工作流中没有能证实结果的检查。', next: '请到网站上查看。' },
    refused: { name: '被拒绝', means: '没有保存：网站拒绝了。' },
    failed: { name: '未保存', means: '没有保存任何内容。' },
    'in-doubt': {
      name: '存疑',
      means: '可能已经保存，所以未经你同意不会再发送。',
      next: '请先到网站上查看，再做决定。',
    },
    skipped: { name: '已跳过', means: '你选择了跳过，不会再发送。' },
    pending: { name: '未发送', means: '还没有发送。' },
  },
);
