// One run of a workflow in plain words: was it saved, and what is the person to do?
import { tellTrouble } from '../../batches/words/reasons.ts';
import { exitCodeOf, type Outcome } from '../../contracts/verdicts.ts';
import type { StoredTrial, TrialEnding } from '../../hosts/chrome/trials.ts';
import type { Account } from '../../wording/account.ts';
import { inBoth, type Language } from '../../wording/language.ts';
import { accountOf } from '../../wording/outcome.ts';
import { type Standing, standingOf, TONES } from '../../wording/standing.ts';
import { STANDINGS } from '../../wording/standing-words.ts';
import { explain } from '../../wording/troubles/index.ts';
import type { Attempt } from '../../workflows/rows.ts';

const WORDS = inBoth(
  {
    unfinished: 'Not finished',
    cutOff: 'This run has not ended, or the panel was closed while it ran.',
    nothingSaved: 'Nothing was saved.',
    savedBefore: 'An earlier step had already sent something.',
    mayBeSaved: 'It may or may not have been saved.',
    worked: 'The page shows that it worked.',
    unproven: 'Not confirmed',
    unprovenText: 'Every step was done, but nothing shows that it was saved.',
    dryRun: 'Dry run',
    heldBack: 'Nothing was saved. The last step below shows what would have been sent.',
    restUntried: 'The steps after it could not be tried.',
    nothingHeld: 'Every step was done, and none tried to send anything. The form may not have accepted these values.',
  },
  {
    unfinished: '未完成',
    cutOff: '这次运行尚未结束，或者运行期间面板被关闭了。',
    nothingSaved: '没有保存任何内容。',
    savedBefore: '之前的步骤已经提交过内容。',
    mayBeSaved: '可能已保存，也可能没有。',
    worked: '页面显示操作已成功。',
    unproven: '未确认',
    unprovenText: '每一步都已执行，但没有迹象表明已经保存。',
    dryRun: '演练',
    heldBack: '没有保存任何内容。下面最后一步显示了本来会提交的内容。',
    restUntried: '之后的步骤无法演练。',
    nothingHeld: '每一步都已执行，但没有任何一步尝试提交内容。表单可能没有接受这些值。',
  },
);

const SAVES: Standing[] = ['saved', 'saved-anyway', 'accepted'];
/** These say by themselves that the data may be on the site. */
const DOUBTS: Standing[] = ['site-failed', 'unanswered', 'not-kept', 'unsure', 'altered'];

export function accountOfTrial({ ending, isDryRun, actions }: StoredTrial, language: Language): Account {
  const words = WORDS[language];
  const last = ending?.outcomes.at(-1);
  if (!ending?.attempt || !last) return withoutEnd(ending, isDryRun, language);
  const { outcomes, attempt } = ending;
  if (last.declined) {
    const account = accountOf(last, language);
    const hasSent = outcomes.slice(0, -1).some(({ wrote }) => wrote);
    return { ...account, told: [...account.told, ...(hasSent ? [words.savedBefore] : [])] };
  }
  if (isDryRun) return ofDryRun(last, attempt, outcomes.length < actions.length, language);
  if (attempt.status === 'in-doubt') return inDoubt(last, attempt, language);
  if (attempt.status === 'failed' || attempt.status === 'unsent') return unsaved(last, attempt, language);

  const write = outcomes.findLast((outcome) => SAVES.includes(standingOf(outcome)));
  const later = exitCodeOf(last) === 0 ? [] : whyOf(attempt, last, language).told;
  const { done, accepted } = STANDINGS[language];
  const account: Account = write
    ? standingAs(standingOf(write), language)
    : attempt.status === 'verified'
      ? { tone: 'good', label: done[0], told: [words.worked] }
      : { tone: 'warn', label: words.unproven, told: [words.unprovenText], next: accepted[2] };
  return { ...account, told: [...account.told, ...later] };
}

function standingAs(standing: Standing, language: Language): Account {
  const [label, what, next] = STANDINGS[language][standing];
  return { tone: TONES[standing], label, told: what ? [what] : [], next };
}

/** Only a call that was itself wrong is sure to have sent nothing. */
function withoutEnd(ending: TrialEnding | undefined, isDryRun: boolean, language: Language): Account {
  const { unfinished: label, cutOff, nothingSaved, mayBeSaved } = WORDS[language];
  const [what, next] = ending ? explain(ending.error ?? {}, language) : [cutOff];
  if (isDryRun || ending?.error?.code === 'usage') return { tone: 'bad', label, told: [what, nothingSaved], next };
  return { ...standingAs('unanswered', language), told: [what, mayBeSaved] };
}

/** A lost sign-in, or a write unlike the sample's, is known to the run and not to its last step. */
function whyOf(
  { reason, pausedFor }: Attempt,
  last: Outcome,
  language: Language,
): Pick<Account, 'told' | 'quote' | 'next'> {
  const [why, next] =
    ((pausedFor || exitCodeOf(last) === 0 || standingOf(last) === 'saved' || reason?.kind === 'unlike-sample') &&
      tellTrouble(reason, language)) ||
    [];
  return why ? { told: [why], next } : accountOf(last, language);
}

function unsaved(last: Outcome, attempt: Attempt, language: Language): Account {
  const { told, quote, next } = whyOf(attempt, last, language);
  const standing = standingOf(last);
  const { tone, label } = standingAs(
    standing === 'stopped' || standing === 'read-only' ? standing : 'refused',
    language,
  );
  return { tone, label, told: [...told, WORDS[language].nothingSaved], quote, next };
}

/** Whatever the reason, advice to try again could have it saved twice. */
function inDoubt(last: Outcome, attempt: Attempt, language: Language): Account {
  const why = whyOf(attempt, last, language);
  if ('label' in why && DOUBTS.includes(standingOf(last))) return accountOf(last, language);
  return { ...standingAs('unanswered', language), told: [...why.told, WORDS[language].mayBeSaved], quote: why.quote };
}

function ofDryRun(last: Outcome, attempt: Attempt, isPartial: boolean, language: Language): Account {
  const words = WORDS[language];
  const standing = standingOf(last);
  const label = words.dryRun;
  if (standing === 'dry-run')
    return { tone: 'info', label, told: [words.heldBack, ...(isPartial ? [words.restUntried] : [])] };
  if (standing === 'unsure') return accountOf(last, language);
  if (exitCodeOf(last) !== 0 || attempt.pausedFor || standing === 'invalid') return unsaved(last, attempt, language);
  return { tone: 'warn', label, told: [words.nothingHeld] };
}
