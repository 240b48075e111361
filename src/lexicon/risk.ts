// Which of the four things that cannot be taken back some words name.
import { says, without } from './match.ts';

export type Risk = 'pay' | 'delete' | 'send' | 'publish';

const RISKS: Risk[] = ['pay', 'delete', 'send', 'publish'];
const CURRENCY = '[$¢-¥\\u20a0-\\u20bf元円원]|usd|eur|gbp|chf|cny|jpy|inr|rp|zł|tl|руб|ريال|درهم';
const PRICE = new RegExp(`(${CURRENCY}) ?[0.,]*[1-9]|[1-9][\\d.,]* ?(${CURRENCY})(?![a-z])`, 'i');
/** Programmers name a request after what it creates, where a label would use a verb. */
const PAYING_RESOURCE = / (payments?|payment intents?|charges?|purchases|transfers|refunds|payouts?|checkout)$/i;

/** The risk that a label or a dialog's question names. `lang` is the language that its page claims. */
export function riskInText(text: string, lang = ''): Risk | undefined {
  const rest = without(without(text, 'falseFriends', lang), 'harmless');
  const named = RISKS.find((risk) => says(rest, risk));
  return named ?? (PRICE.test(rest) && says(rest, 'payIfPriced') ? 'pay' : undefined);
}

export const wordsOfIdentifier = (identifier: string): string[] =>
  identifier.replace(/([a-z\d])([A-Z])/g, '$1 $2').split(/[\s!-/:-@[-`{-~]+/);

/** The risk that a path or an operation's name holds: `/users/7/delete`, `sendInvoice`, `konto_löschen`. */
export function riskInIdentifier(identifier: string): Risk | undefined {
  // With a word before them, none counts that is a command only at the start of a label, such as "post" in /post/12.
  const text = ['via', ...wordsOfIdentifier(identifier)].join(' ').trim();
  return riskInText(text) ?? (PAYING_RESOURCE.test(text) ? 'pay' : undefined);
}
