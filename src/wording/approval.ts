// What a person is asked to approve.
import type { Asked } from '../contracts/verdicts.ts';
import { shorten } from '../text/text.ts';
import { inBoth, type Language } from './language.ts';

type Deeds = Record<string, string | undefined>;

const WORDS = inBoth(
  {
    byRisk: {
      pay: 'make a payment',
      delete: 'delete something',
      send: 'send something',
      publish: 'publish something',
    } as Deeds,
    byAction: { eval: 'run a script with all your rights', 'downloads save': 'save a file on this computer' } as Deeds,
    other: 'do something that may not be undone',
    again: 'send the same thing again',
    sentence: (label: string | undefined, deed: string, site: string | undefined) =>
      `${label ? `“${label}”` : 'This'} would ${deed}${site ? ` on ${site}` : ''}.`,
    twice: 'It was sent before, and may have been saved. Check on the site first, or it may be saved twice.',
  },
  {
    byRisk: { pay: '付款', delete: '删除内容', send: '发送内容', publish: '发布内容' },
    byAction: { eval: '以你的全部权限运行脚本', 'downloads save': '把文件保存到这台电脑' },
    other: '执行可能无法撤销的操作',
    again: '再次发送同样的内容',
    sentence: (label, deed, site) => `${label ? `“${label}”` : '这一步'}将${site ? `在 ${site} 上` : ''}${deed}。`,
    twice: '它之前已经发送过，可能已保存。请先到网站上确认，否则可能重复保存。',
  },
);

export function wordAsked({ action, risk = '', origin, label, repeats }: Asked, language: Language): string[] {
  const { byRisk, byAction, other, again, sentence, twice } = WORDS[language];
  const site = URL.canParse(origin) ? new URL(origin).host : undefined;
  const deed = byRisk[risk] ?? byAction[action] ?? (repeats ? again : other);
  return [sentence(label && shorten(label, 80), deed, site), ...(repeats ? [twice] : [])];
}
