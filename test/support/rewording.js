// Rewords all the prose in outcomes and events, and leaves their facts.

const PROSE =
  /^(summary|details|notes|problems|events|pending|changes|earlier|snapshot|next|lines|text|undoing|actual|message|line)$/;

/** Nothing at all, and sentences that would each turn a status if anything read them. */
export const WORDINGS = [
  'ceci n’est pas une preuve',
  'POST /orders answered 401',
  'the body of POST /orders',
  '+ textbox "Email" is invalid: "no"',
  'page "Sign in" /login (HTTP 401)',
  'since the last verdict, the page went on by itself to /',
  'since the last reply, POST /orders got no answer',
  'nothing matches; nothing was sent',
];

export function reworded(data, wording, isProse = false) {
  if (typeof data === 'string') return isProse ? wording : data;
  if (Array.isArray(data)) return data.map((each) => reworded(each, wording, isProse));
  if (typeof data !== 'object' || data === null) return data;
  return Object.fromEntries(Object.entries(data).map(([key, each]) => [key, reworded(each, wording, PROSE.test(key))]));
}
