// Risk is judged from the resolved element and its form, never from what the caller says about it.
import type { Intent } from '../driver/step.ts';

export type Tier = 'read' | 'act' | 'dangerous';

interface Danger {
  /** Completes "it would …". */
  does: string;
  /** In the name of a control. */
  name: RegExp;
  /** In the address that a form posts to. */
  action?: RegExp;
}

const DANGERS: Danger[] = [
  {
    does: 'pay',
    name: /\b(pay|buy|purchase|donate|withdraw|order now|book now|(place|confirm|complete|submit) (\w+ )?(order|payment|booking)|(make|schedule) (a )?payment|transfer)\b|支付|付款|购买|下单|提交订单|确认订单|转账|提现|购買|購買/i,
    action: /\b(pay|payments?|charge|purchase|transfer)\b/i,
  },
  {
    does: 'delete',
    name: /\b(delete|destroy|erase|wipe|purge|remove|revoke|terminate|deactivate|empty (the )?(trash|bin)|(close|cancel) (\w+ )?(account|subscription|order|booking))\b|删除|刪除|移除|销毁|注销账|清空回收站/i,
    action: /\b(delete|destroy)\b/i,
  },
  { does: 'send', name: /\b(send|resend|invite)\b|发送|發送|傳送|寄出/i },
  { does: 'publish', name: /\b(publish|deploy|go live)\b|^(post|tweet)\b(?! ?(code|office))|发布|發布|發佈|发表/i },
];

/** Controls whose name says what pressing them does. A checkbox's or a row's name is only its subject. */
const COMMANDS = /^(button|link|menuitem|clickable)$/;
/** The whole name is about a view, a guide or a folder such as "Sent". */
const HARMLESS = /^(remove|delete) (\w+ )?(filters?|formatting)$|^how to\b|^[已待未]/i;
const AGREES = /^(yes|ok|confirm|continue|proceed|i understand|确定|确认|確定|確認|是)(\b|$)/i;
const MAX_COMMAND_WORDS = 6;

/** Chinese puts no spaces between its words, which have about two characters. */
const wordsIn = (name: string) => name.match(/\p{sc=Han}{1,2}|[^\s\p{sc=Han}]+/gu)?.length ?? 0;

/** What the action would do that cannot be taken back, if anything. */
export function dangerOf({ use, facts, choices, url }: Intent): string | undefined {
  if (!facts) return undefined;
  // A menu button's entries are commands. A select's are only values.
  const names = facts.role === 'button' ? [...choices] : [];
  if (use !== 'edit' && COMMANDS.test(facts.role)) {
    // A long name is a headline or a card, which only mentions the word.
    if (facts.role === 'button' || wordsIn(facts.name) <= MAX_COMMAND_WORDS) names.push(facts.name);
    if (facts.dialog && AGREES.test(facts.name)) names.push(facts.dialog);
  }
  const named = DANGERS.find((danger) => names.some((name) => danger.name.test(name) && !HARMLESS.test(name)));
  if (named || use === 'edit' || !facts.submits || !facts.form) return named?.does;

  if (facts.form.takesCard) return 'pay';
  const { action } = facts.form;
  const path = action && URL.canParse(action, url) ? new URL(action, url).pathname : '';
  return DANGERS.find((danger) => danger.action?.test(path))?.does;
}
