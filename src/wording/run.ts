// One run of the agent in plain words: was it saved, and what is the person to do?
import type { RunEnding, RunEvent } from '../agent/events.ts';
import { Ledger } from '../agent/ledger.ts';
import type { Outcome } from '../contracts/verdicts.ts';
import { outcomesIn } from '../tools/reply.ts';
import type { Account } from './account.ts';
import { inBoth, type Language } from './language.ts';
import { accountOf } from './outcome.ts';
import { type Standing, standingOf, TONES } from './standing.ts';
import { STANDINGS } from './standing-words.ts';
import { explain, explainCause } from './troubles/index.ts';

export interface RunAccount extends Account {
  /** The model ended as if it were done, and the evidence says otherwise, or cannot say so. */
  answerIs?: 'contradicted' | 'unconfirmed' | undefined;
}

const WORDS = inBoth(
  {
    answered: { label: 'Answered', what: "Nothing was changed. The answer is the model's word." },
    worked: { label: 'Done', what: 'The page shows that it worked.' },
    unproven: {
      label: 'Not confirmed',
      what: 'Something on the page was changed, but nothing shows that it was saved.',
    },
    lookAtPage: 'Look at the page, and save it there if need be.',
    otherSteps: 'Surefoot could not check that the rest of the task worked.',
    stopped: { label: 'Stopped', what: 'The task was stopped.' },
    needsYou: 'Needs you',
    unfinished: 'Not finished',
    nothingSaved: 'Nothing was saved.',
    savedBefore: 'What the other steps saved stays saved.',
    stillOnPage:
      'What was typed is still on the page, and some pages send that later by themselves. Reload it to be sure.',
    earlierDoubt: 'A step of the last task may or may not have taken effect.',
  },
  {
    answered: { label: '已回答', what: '没有改动任何内容。回答仅出自模型。' },
    worked: { label: '已完成', what: '页面上的证据表明任务已完成。' },
    unproven: { label: '未能确认', what: '页面上有内容被改动，但没有证据表明已保存。' },
    lookAtPage: '请查看页面，必要时在页面上保存。',
    otherSteps: 'Surefoot 没能核实任务的其余部分是否成功。',
    stopped: { label: '已停止', what: '任务已停止。' },
    needsYou: '需要你处理',
    unfinished: '未完成',
    nothingSaved: '没有保存任何内容。',
    savedBefore: '其他步骤已保存的内容仍然有效。',
    stillOnPage: '输入的内容仍在页面上，有些页面稍后会自行发送。重新加载页面可以避免。',
    earlierDoubt: '上一个任务中有一步可能已生效，也可能没有。',
  },
);

const SAVES: Standing[] = ['saved', 'saved-anyway', 'accepted'];
const DOUBTS: Standing[] = ['site-failed', 'unanswered', 'not-kept', 'unsure'];

/** `events` are those of this run. */
export function accountOfRun(ending: RunEnding, events: RunEvent[], language: Language): RunAccount {
  const outcomes = events.flatMap((event) => (event.type === 'result' ? outcomesIn(event.result) : []));
  const { status, answer, cause } = ending;
  if (/^(verified|unverified|answered)$/.test(status)) return finished(ending, outcomes, language);

  const { failed, inDoubt } = setbacksIn(events);
  const last = outcomes.at(-1);
  const setback =
    inDoubt[0] ??
    failed.at(-1) ??
    outcomes.findLast(({ declined }) => declined) ??
    (last?.verdict === 'blocked' && !last.stopped ? last : undefined);
  const account = cutShort(ending, setback, language);
  const words = WORDS[language];
  const hasSaved = outcomes.some((outcome) => outcome !== setback && SAVES.includes(standingOf(outcome)));
  const isClean =
    !ending.proof && failed.length + inDoubt.length === 0 && status !== 'unknown' && !outcomes.some(mayHaveSaved);
  const isClaim = answer !== '' && !cause && !setback?.declined;
  const hasFailed = status === 'failed' || account.tone === 'bad';
  const wasHeldBack =
    setback !== undefined && standingOf(setback) === 'read-only' && outcomes.some(({ onField }) => onField);
  const more = [hasSaved ? words.savedBefore : isClean && words.nothingSaved, wasHeldBack && words.stillOnPage];
  return {
    ...account,
    told: [...account.told, ...more.filter((sentence) => sentence !== false)],
    answerIs: isClaim ? (hasFailed ? 'contradicted' : 'unconfirmed') : undefined,
  };
}

/** The actions of a run that did not work and were not put right. Those in doubt may have taken effect all the same. */
export function setbacksIn(events: RunEvent[]): { failed: Outcome[]; inDoubt: Outcome[] } {
  const { missed } = Ledger.of(events.filter(({ type }) => type !== 'end'));
  const inDoubt = missed.filter((outcome) => DOUBTS.includes(standingOf(outcome)));
  return { failed: missed.filter((outcome) => !inDoubt.includes(outcome)), inDoubt };
}

/** A page can keep what it is given without a request, and what needed approval may have gone another way. */
const mayHaveSaved = ({ effect, wrote }: Outcome) => wrote === true || effect === 'write' || effect === 'page';

function finished({ status, proof, answer }: RunEnding, outcomes: Outcome[], language: Language): RunAccount {
  const words = WORDS[language];
  const of = (standing: Standing, ...more: string[]): Account => {
    const [label, what = '', next] = STANDINGS[language][standing];
    return { tone: TONES[standing], label, told: [what, ...more], next };
  };
  const standings = outcomes.map(standingOf);
  if (!proof && standings.includes('dry-run')) return of('dry-run', words.stillOnPage);
  if (status === 'answered') return { tone: 'info', label: words.answered.label, told: [words.answered.what] };
  const more = status === 'unverified' ? [words.otherSteps] : [];
  if (proof === 'stored') return of(standings.includes('saved-anyway') ? 'saved-anyway' : 'saved', ...more);
  if (proof === 'accepted') return of('accepted', ...more);
  const answerIs = answer ? 'unconfirmed' : undefined;
  if (proof) return { ...of('unsure'), answerIs };
  if (status === 'verified') return { tone: 'good', label: words.worked.label, told: [words.worked.what] };
  return { tone: 'warn', label: words.unproven.label, told: [words.unproven.what], next: words.lookAtPage, answerIs };
}

/** What became of the data comes first, and then why the run went no further. */
function cutShort(ending: RunEnding, setback: Outcome | undefined, language: Language): Account {
  const words = WORDS[language];
  const { status, unfinished } = ending;
  const stop = status === 'stopped' ? [words.stopped.what] : explainCause(ending, language);
  if (setback) {
    const account = accountOf(setback, language);
    const told = new Set([...account.told, ...(stop?.[0] && !setback.stopped ? [stop[0]] : [])]);
    const isAboutData = account.tone === 'bad' || DOUBTS.includes(standingOf(setback));
    return { ...account, told: [...told], next: isAboutData ? account.next : (stop?.[1] ?? account.next) };
  }
  if (status === 'unknown') {
    const [label, , next] = STANDINGS[language].unsure;
    return { tone: 'warn', label, told: [words.earlierDoubt], next };
  }
  if (status === 'stopped') return { tone: 'plain', label: words.stopped.label, told: [words.stopped.what] };
  const [what = '', next] = stop ?? explain({ code: unfinished ? 'failed' : 'refused' }, language);
  const needsUser = status === 'needs-user';
  return { tone: needsUser ? 'warn' : 'bad', label: needsUser ? words.needsYou : words.unfinished, told: [what], next };
}
