// One action in plain words, from its facts alone.
import { type Fact, factsOfKind } from '../contracts/facts.ts';
import type { Check, Outcome } from '../contracts/verdicts.ts';
import type { Account } from './account.ts';
import { inBoth, type Language } from './language.ts';
import { type Standing, standingOf, TONES } from './standing.ts';
import { STANDINGS } from './standing-words.ts';
import { explain } from './troubles/index.ts';

const WORDS = inBoth(
  {
    siteSaid: 'The site said:',
    pageClaimed: 'The page said otherwise, so do not go by its message:',
    notFound: 'Surefoot looked for it there afterwards, and did not find it.',
    stoppedUnderWay: 'You stopped it while it was under way.',
    sentBefore: 'The page had already sent something else.',
    altered: (field: string, typed: string, held: string) => `“${field}” is “${held}”, and not “${typed}”.`,
    missing: (text: string) => `The page does not show “${text}”.`,
    remaining: (text: string) => `The page still shows “${text}”.`,
    notTaken: 'The field does not hold what was entered.',
    unexpected: 'The page did not change as expected.',
    asks: (message: string) => `The page asks: “${message}”`,
    read: (name: string, value: string) => `${name}: ${value}`,
  },
  {
    siteSaid: '网站的提示：',
    pageClaimed: '页面的提示与此不符，请不要以它为准：',
    notFound: 'Surefoot 随后到网站上查找过，没有找到。',
    stoppedUnderWay: '你在它进行到一半时停止了它。',
    sentBefore: '页面在此之前已经发送了别的内容。',
    altered: (field, typed, held) => `“${field}”是“${held}”，而不是“${typed}”。`,
    missing: (text) => `页面上没有出现“${text}”。`,
    remaining: (text) => `页面上仍然显示“${text}”。`,
    notTaken: '字段里的内容与输入的不一致。',
    unexpected: '页面没有出现预期的变化。',
    asks: (message) => `页面询问：“${message}”`,
    read: (name, value) => `${name}：${value}`,
  },
);

type Words = (typeof WORDS)['en'];

/** Those in which a page's claim of success is against the evidence. */
const FAILED_SAVES: Standing[] = ['refused', 'signed-out', 'not-kept', 'site-failed', 'unsaved'];
const KEPT_BACK: Standing[] = ['declined', 'stopped', 'unapproved'];

export function accountOf(outcome: Outcome, language: Language): Account {
  const words = WORDS[language];
  const standing = standingOf(outcome);
  const [label, what, next] = STANDINGS[language][standing];
  const [trouble, wayOut] = troubleIn(outcome, standing, language) ?? [];
  const told = [
    what,
    trouble,
    standing === 'unmet' && !trouble && unmetIn(outcome.checks, words),
    standing === 'site-failed' && factsOfKind(outcome.facts, 'proof')[0]?.looked && words.notFound,
    outcome.stopped && standing !== 'stopped' && words.stoppedUnderWay,
    outcome.wrote && KEPT_BACK.includes(standing) && words.sentBefore,
    ...outcome.facts.map((fact) => sentenceOf(fact, words)),
  ].filter((sentence) => typeof sentence === 'string');
  const isForUs = standing === 'not-done' || standing === 'unmet';
  return {
    tone: TONES[standing],
    label,
    told,
    quote: quoteIn(outcome.facts, standing, words),
    next: isForUs ? (wayOut ?? next) : next,
  };
}

function troubleIn({ facts, stopped }: Outcome, standing: Standing, language: Language) {
  const [failure] = factsOfKind(facts, 'obstacle', 'error');
  if (!failure || stopped || KEPT_BACK.includes(standing) || standing === 'read-only') return undefined;
  // Beside what became of a write, only a known cause adds anything.
  return failure.cause || standing === 'not-done' || standing === 'unmet' ? explain(failure, language) : undefined;
}

function unmetIn(checks: Check[], words: Words): string {
  const { readBack, kind, value } = checks.find(({ holds }) => !holds) ?? {};
  if (readBack) return words.notTaken;
  if (value && kind === 'text') return words.missing(value);
  return value && kind === 'noText' ? words.remaining(value) : words.unexpected;
}

function sentenceOf(fact: Fact, words: Words): string | undefined {
  if (fact.kind === 'altered') return words.altered(fact.field, fact.typed, fact.held);
  if (fact.kind === 'value-read') return words.read(fact.name, fact.value);
  return fact.kind === 'dialog' && fact.open && fact.message ? words.asks(fact.message) : undefined;
}

function quoteIn(facts: Fact[], standing: Standing, { siteSaid, pageClaimed }: Words): Account['quote'] {
  const { pageSaid } = factsOfKind(facts, 'proof')[0] ?? {};
  const text =
    factsOfKind(facts, 'refusal')[0]?.words ??
    factsOfKind(facts, 'invalid')[0]?.message ??
    (pageSaid?.tone === 'complaint' ? pageSaid.text : undefined) ??
    factsOfKind(facts, 'dialog').find(({ open }) => !open)?.message;
  if (text) return { lead: siteSaid, text };
  return pageSaid && { lead: FAILED_SAVES.includes(standing) ? pageClaimed : siteSaid, text: pageSaid.text };
}
