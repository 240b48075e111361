// Why a row went wrong, and what to do about that, in plain words.
import { inBoth, type Language } from '../../wording/language.ts';
import type { Explanation } from '../../wording/troubles/explanation.ts';
import { explain } from '../../wording/troubles/index.ts';
import type { Reason } from '../../workflows/reason.ts';
import { labelOf, type RowStanding } from '../report/statuses.ts';
import { type ByKind, worded } from './kinds.ts';
import { LABEL_WORDS } from './labels.ts';

type Trouble = Exclude<Reason, { kind: 'stored' | 'accepted' | 'unseen' | 'only-read' }>;

const MEND = { en: 'Correct the row in your file, and send it again.', zh: '请在文件中改正这一行，然后重新发送。' };

const TROUBLES = inBoth<ByKind<Trouble, Explanation>>(
  {
    'signed-out': ['The site asks you to sign in.', 'Sign in there, and then go on.'],
    challenged: ['The site wants to check that you are a person.', 'Answer its check yourself, and then go on.'],
    'lookup-wrote': [
      "The workflow's lookup sent a change to the site, and it must only read.",
      'Give the workflow another lookup.',
    ],
    refused: ({ said }) => [said ? `The site said: “${said}”` : 'The site turned it down without saying why.', MEND.en],
    invalid: ({ field, said }) => [
      `The form did not take ${field ? `the value for “${field}”` : 'one of the values'}${said ? `: “${said}”` : '.'}`,
      MEND.en,
    ],
    altered: ({ field, typed, held }) => [
      `For ${field ? `“${field}”` : 'one field'}, the site has “${held}” in place of “${typed}”.`,
      'Correct it on the site, and then count it as done. Do not send it again.',
    ],
    'server-error': ({ said }) => [`The site failed while it was saving${said ? `, and said: “${said}”` : '.'}`],
    'no-answer': ["The site's answer never arrived."],
    'old-state': ['The site does not show it when its page is loaded again.'],
    'error-page': ['The site showed an error page.', 'Check that the site works, and try again.'],
    withheld: ['Read-only was on, so it was held back.', 'Turn read-only off, and send it again.'],
    dialog: ['The page asked a question that the workflow does not answer.'],
    obstacle: ({ step, ...trouble }) => {
      const [what, next] = explain(trouble, 'en');
      return [step && step > 1 ? `It stopped at step ${step}. ${what}` : what, next];
    },
    unmet: ({ step, said }) => [
      `After step ${step}, the page did not show what was expected.${said ? ` It said: “${said}”` : ''}`,
      'Try this row on the site by hand, to see why.',
    ],
    'unlike-sample': ['The site answered otherwise than when the workflow was made.'],
    'not-seen-stored': ['Surefoot looked for it on the site afterwards, and did not see it.'],
    'cut-off': ['The batch was cut off while this row was being sent.'],
    undone: ['The page showed it as saved, and then took that back.'],
    'is-sample': ['It is the row that the workflow was made with, so it was sent once already.'],
    'lookup-missed': ['The page showed it as saved, but looking it up did not find it.'],
    'found-though-failed': ['It seemed to have failed, but looking it up finds it.'],
    'lookup-unsure': [
      'Surefoot could not tell whether it is on the site already.',
      "Check the workflow's lookup, and try again.",
    ],
    'may-be-edit': ({ line }) => [`It looks like an edit of the row that was sent from line ${line}.`],
  },
  {
    'signed-out': ['网站要求登录。', '请先在网站上登录，然后继续。'],
    challenged: ['网站要确认你是真人。', '请亲自完成验证，然后继续。'],
    'lookup-wrote': ['工作流的查询向网站发送了改动，而查询只应读取。', '请给工作流换一个查询。'],
    refused: ({ said }) => [said ? `网站提示：“${said}”` : '网站拒绝了，但没有说明原因。', MEND.zh],
    invalid: ({ field, said }) => [
      `表单不接受${field ? `“${field}”的值` : '其中一个值'}${said ? `：“${said}”` : '。'}`,
      MEND.zh,
    ],
    altered: ({ field, typed, held }) => [
      `网站上${field ? `“${field}”` : '有一个字段'}的值是“${held}”，而不是“${typed}”。`,
      '请到网站上改正，然后记为完成。不要重新发送。',
    ],
    'server-error': ({ said }) => [`网站在保存时出错了${said ? `，并提示：“${said}”` : '。'}`],
    'no-answer': ['一直没有收到网站的答复。'],
    'old-state': ['重新加载页面后，网站上看不到它。'],
    'error-page': ['网站显示了错误页面。', '请确认网站能正常使用，然后重试。'],
    withheld: ['当时开启了只读，所以没有发出。', '请关闭只读，然后重新发送。'],
    dialog: ['页面弹出了一个问题，而工作流没有回答它。'],
    obstacle: ({ step, ...trouble }) => {
      const [what, next] = explain(trouble, 'zh-CN');
      return [step && step > 1 ? `停在了第 ${step} 步。${what}` : what, next];
    },
    unmet: ({ step, said }) => [
      `第 ${step} 步之后，页面没有显示预期的结果。${said ? `页面提示：“${said}”` : ''}`,
      '请在网站上手动试一下这一行，看看原因。',
    ],
    'unlike-sample': ['网站的反应与创建工作流时不一样。'],
    'not-seen-stored': ['Surefoot 之后到网站上找过，但没有看到它。'],
    'cut-off': ['发送这一行时，批量任务被中断了。'],
    undone: ['页面先显示已保存，随后又撤回了。'],
    'is-sample': ['这是创建工作流时用的那一行，已经发送过一次。'],
    'lookup-missed': ['页面显示已保存，但查询没有找到它。'],
    'found-though-failed': ['看起来失败了，但查询找到了它。'],
    'lookup-unsure': ['Surefoot 无法判断它是否已在网站上。', '请检查工作流的查询，然后重试。'],
    'may-be-edit': ({ line }) => [`它像是由第 ${line} 行已发送的内容修改而来。`],
  },
);

/** Nothing for a row that went through, or whose journal has only the evidence. */
export function tellTrouble(reason: Reason | undefined, language: Language): Explanation | undefined {
  return reason && reason.kind in TROUBLES.en ? worded(TROUBLES[language], reason as Trouble) : undefined;
}

export interface ToldRow {
  means: string;
  why: string | undefined;
  next: string | undefined;
}

export function tellRow(row: RowStanding, language: Language): ToldRow {
  const { means, next } = LABEL_WORDS[language][labelOf(row)];
  const [why, remedy] = tellTrouble(row.reason, language) ?? [];
  // Whatever the reason, advice to try again would have a row in doubt sent twice.
  const mayBeThere = row.status === 'in-doubt' && row.reason?.kind !== 'altered';
  return { means, why, next: mayBeThere ? next : (remedy ?? next) };
}
