// What a language's file must and may say. Each meaning is a list of phrases in lower case, parted by `|` or a line
// break. A phrase is a regular expression that matches whole words, with these differences:
//
//   ~     the rest of a word: `удал~`. On its own it is any word: `close (~ )?account`
//   #     a whole number
//   ^ $   the start and the end of the text, whatever punctuation stands there
//
// Chinese, Japanese and Korean phrases match inside words too, so their look-alikes belong under `harmless`.

/** What the guardrails go by. No language may leave these out. */
interface RiskWords {
  /** The four risks, as a command words them and as a dialog announces them: "Delete", "will be deleted". */
  pay: string;
  delete: string;
  send: string;
  publish: string;
  /** It costs money only if a price stands beside it: "Subscribe". */
  payIfPriced: string;
  /** It holds a word of a risk, and names none: "Remove filter", "Purchase history", "Don't send". */
  harmless: string;
  /** The button that says yes to a dialog. */
  agree: string;
  /** A dialog's warning that there is no way back. */
  irreversible: string;
}

interface OtherWords {
  /** On a page in this language, these do not mean the risk that they name in another. */
  falseFriends: string;
  /** The whole name of a button that means both "Send" and "Submit". */
  submit: string;
  /** The label of a field that makes its form a message or a transfer. */
  messageField: string;

  /** The whole name of a search field, or of a button that only searches, filters or previews. */
  search: string;
  /** A button that stores something, and one that stores a change to a record that exists. */
  save: string;
  saveChange: string;
  /** The whole name of the button that takes the choice made in a popup. */
  apply: string;
  /** A button that gets an overlay out of the way. */
  dismiss: string;
  /** What a cookie banner offers. */
  consent: string;
  /** The button that takes a chosen option out of its field. */
  deselect: string;
  /** A button that counts up or down. */
  stepper: string;

  /** The whole name of a pager's control. */
  nextPage: string;
  otherPage: string;
  loadMore: string;
  /** The whole name of any other button that only looks around. */
  browse: string;
  /** In "Page 2 of 5", which counts no records. */
  pageOrStep: string;
  /** In "1 to 20 of 95 results". */
  rangeTo: string;
  outOf: string;
  results: string;

  signIn: string;
  signOut: string;
  /** A control that makes an account or recovers one, and so rightly leads to the sign-in page. */
  account: string;
  /** The whole of what a check for bots says, of its page's title, and of its field's label. */
  challenge: string;
  challengeTitle: string;
  captchaField: string;

  /** A site's bad news and its good news. */
  complaint: string;
  success: string;
  fileRefused: string;
  /** What a list says in place of its options. */
  loading: string;
  noResults: string;

  dateField: string;
  /** A calendar's buttons. */
  earlier: string;
  later: string;
  year: string;
  /** A time that is told from now, and so changes by itself: "5 minutes ago". */
  relativeTime: string;
  /** It makes a countdown of the time beside it: "left". */
  countdown: string;

  /** A cell's whole text, in plain words with no pattern. None may mean the opposite in another language. */
  yes: string;
  no: string;
  /** The label of a table's last line. */
  total: string;
  subtotal: string;
  /** How a remark under a table starts. */
  footnote: string;
}

export type Meaning = keyof RiskWords | keyof OtherWords;

export interface Language extends RiskWords, Partial<OtherWords> {
  /** As in HTML's `lang`. */
  tag: string;
}
