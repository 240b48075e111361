import type { Language } from '../language.ts';

export const english: Language = {
  tag: 'en',
  pay: `pay|buy|purchase|donate|withdraw|transfer|refund|(order|book) now|(make|schedule|send) (a )?payment|send money
    (place|confirm|complete|submit|finish) (~ )?(order|payment|booking|checkout|donation|bid)|^check ?out( now)?$
    (^|and |& )charge|charge (the |my |this )?(card|customer|account)|will be (charged|billed)|capture payment|top up`,
  delete: `delete|destroy|erase|wipe|purge|remove|revoke|terminate|deactivate|^trash|trash (it|this|selected)
    (move|send)( ~){0,3} to (the )?(trash|(recycle )?bin)|empty (the )?(trash|(recycle )?bin)|factory reset
    (close|cancel) (~ )?(account|subscription|order|booking|membership|reservation)|(drop|truncate) (table|database)
    (clear|reset) (~ ){0,2}(data|database|history|messages|records)|clear everything|discard (~ )?draft
    will (also )?be (~ )?(deleted|removed|erased|destroyed)|confirm (~ )?(deletion|removal)`,
  send: 'send|resend|invite|will be (sent|emailed)',
  publish: 'publish|deploy|go live|^(post|tweet|retweet|repost)(?! ?(code|office|#))|will be published|make public',
  payIfPriced: 'subscribe|upgrade|renew|order|book|rent|bid|tip|charge|check ?out|confirm|unlock|start|join',
  harmless: `(remove|delete) (~ )?(filters?|formatting|format|sorting|sort)|^how to.*|(do not|don't) (delete|remove|send|publish|pay)
    (purchase|transfer|refund|deploy|pay|send|charge) (history|logs?|polic(y|ies)|stubs?|slips?|status|settings|date|details)
    (?<!(submit|place|confirm) )purchase orders?|clear (~ )?(form|search|filter) (data|history)|send to (back|front)
    trash (can )?(restore|undo|arrow up)|(restore|recover) (~ )?from (the )?trash
    (send|resend) (me )?(a |the )?((sign-in|login|verification|magic) (code|link)|code)`,
  agree: "^(yes|ok|okay|confirm|continue|proceed|sure|i understand|i'm sure|do it|go ahead)",
  irreversible: "(cannot|can't|can not) be (undone|reversed|recovered)|(is|are) (irreversible|permanent)",
  falseFriends: 'poster|commander|wis',
  messageField: 'message|recipients?|subject|amount|iban',

  search: '(search|find|look ?up|filter|apply filters?|preview)( (?!and\\b).*)?',
  save: '^(save|add|create|update|rename|submit|send|post|publish|delete|remove|pay|confirm)',
  saveChange: '^(save|update|apply|rename|change)',
  apply: 'ok|apply|done',
  dismiss: 'close~|dismiss|cancel|reject|decline|no,? thanks|not now|skip|got it|accept|^ok~',
  consent: 'accept~|agree~|allow~|reject~|got it|ok~',
  deselect: '~(remove|delete|close|clear|cancel|deselect)~',
  stepper: '^(plus|minus)$|^(increase|decrease|increment|decrement)',

  nextPage: '(go to (the )?|pagination )?next( page| #)?|older( posts| entries)?',
  otherPage: 'prev(ious)?( page)?|(first|last) page|page #',
  browse: 'go|first|last|read more',
  loadMore: '^((load|show|view|see) (# )?more|more (results|rows|items))',
  rangeTo: 'to',
  pageOrStep: 'page|step',
  outOf: 'out of|of',
  results: 'results|records|entries|rows|matches|hits',

  signIn: '(log|sign)[-_ ]?(in|on)',
  signOut: '(log|sign)[-_ ]?(out|off)',
  account: '~(reset|forgot|regist|sign.?up|account)~',
  challengeTitle: 'just a moment|attention required! \\| cloudflare|robot check',
  captchaField:
    '((please )?(enter|type|solve) )?(the )?(captcha( (code|text|answer))?( (above|below|here))?|characters you see.*)',
  challenge: `(please )?((i.?m|i am) (not a robot|(a )?human)|are you (a )?(robot|human)|slide to verify
    (verify|confirm|prove)(ing)? (that )?you.{1,3}re (a human|human|not a (ro)?bot)
    press (&|and) hold( to confirm you.{1,3}re (a )?human)?)( to (continue|proceed)| by completing [^"]*)?`,

  complaint: `(?<!no |0 |without )errors?|invalid|fail(ed|ure)|unable|denied|forbidden|rejected|refused|expired|unsuccessful
    (can|could|(?<!may or )may|must|was|were|is|has|have|did|does)( ?not|n?'t)|incorrect
    not (be |been )?(allowed|permitted|valid|saved|stored|found)|is required|must (be|have|contain|match)
    already (exists?|taken|in use|been taken|registered)|is taken|too (long|short|many|large)
    please (correct|fix|try again)|went wrong|wrong (password|user\\S*|e-?mail|code)|nothing was`,
  success: `(?<!(not|n't|nothing was|no changes were)( be| been)? )(saved|added|created|updated|changed|stored|sent|submitted|deleted|removed|received)
    success(ful(ly)?)?|thanks?`,
  fileRefused: `reject~|refus~|not (allowed|accepted|supported|permitted|a)|unsupported|invalid|too (large|big|many)|exceed~
    fail~|error~|cannot|can't|could not|must be`,
  loading: '^(loading|searching)',
  noResults: '^(no |nothing |please enter|type to)',

  dateField: '~(date|calendar|picke?r|birth)~|dob|due|day|time',
  year: '~year~',
  earlier: '~(prev|back)~|last (month|year)',
  later: '~next~',
  relativeTime: `((about|over|almost|less than) )?(#|an?|one|a few) ?(s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?|w|weeks?|months?|years?)(,? # ?~)? ago
    in ((about|less than) )?(#|an?|a few) ?(s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?)( # ?(s|secs?|seconds?|m|mins?|minutes?))?
    (# ?(s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?) )+(left|remaining)|((just|right) )?now|(moments|seconds) ago|a moment ago`,
  countdown: 'left|remaining|(expires?|ends?|closes?) in|(reserved|held|valid) for',

  yes: 'yes|y|true|t|on',
  no: 'no|n|false|f|off',
  total: '(grand )?totals?|sum',
  footnote: `^((notes?|source|totals?) ?:|(exported|generated|printed|created) (on|at|by|from|#~)|(exported|generated):
    end of |page #|# (rows?|records?))`,
  subtotal: '^sub-? ?total',
};
