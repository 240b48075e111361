// Risk is judged from the resolved element and its form, never from what the caller says about it.
import type { Intent } from '../driver/step.ts';
import { says } from '../lexicon/match.ts';
import { riskInIdentifier, riskInText } from '../lexicon/risk.ts';

export type Tier = 'read' | 'act' | 'dangerous';

/** Controls whose name says what pressing them does. A checkbox's or a row's name is only its subject. */
const COMMANDS = /^(button|link|menuitem|clickable)$/;
const MAX_COMMAND_WORDS = 6;

/** Chinese and Japanese put no spaces between their words, which have about two characters. */
const wordsIn = (name: string) => name.match(/[\u3400-\u9fff]{1,2}|[^\s\u3400-\u9fff]+/g)?.length ?? 0;

/** What a yes to a dialog's question would do. */
function dangerInQuestion(question: string): string | undefined {
  return riskInText(question) ?? (says(question, 'irreversible') ? 'do what cannot be undone' : undefined);
}

/** What the action would do that cannot be taken back, if anything. It completes "it would …". */
export function dangerOf({ use, facts, choices, url, dialog }: Intent): string | undefined {
  if (dialog !== undefined) return dangerInQuestion(dialog);
  if (!facts) return undefined;
  // A menu button's entries are commands. A select's are only values.
  const names = facts.role === 'button' ? [...choices] : [];
  if (use !== 'edit' && COMMANDS.test(facts.role)) {
    // A long name is a headline or a card, which only mentions the word.
    if (facts.role === 'button' || wordsIn(facts.name) <= MAX_COMMAND_WORDS) names.push(facts.name);
    if (facts.dialog && says(facts.name, 'agree')) names.push(facts.dialog);
  }
  const named = names.map((name) => riskInText(name)).find(Boolean);
  if (named || use === 'edit' || !facts.submits || !facts.form) return named;

  if (facts.form.takesCard) return 'pay';
  const { action } = facts.form;
  return action && URL.canParse(action, url) ? riskInIdentifier(new URL(action, url).pathname) : undefined;
}
