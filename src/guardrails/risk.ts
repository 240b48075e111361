// The risk of using a control, judged from the element and its form, never from what the caller says about it. A
// request's risk is judged in `driver/gate/risk.ts`.
import type { ElementFacts } from '../contracts/engine.ts';
import { riskOfOperation } from '../driver/gate/risk.ts';
import type { Intent } from '../driver/pipeline/order.ts';
import type { ToolUse } from '../driver/pipeline/plan.ts';
import { isChallengeControl } from '../driver/settle/challenge.ts';
import { riskInIcon } from '../lexicon/icons.ts';
import { says, saysOnly } from '../lexicon/match.ts';
import { riskInIdentifier, riskInText, wordsOfIdentifier } from '../lexicon/risk.ts';
import { secretsInAddress } from '../secrecy/addresses.ts';

export type Tier = 'read' | 'act' | 'dangerous';

/** Controls whose name says what pressing them does. A checkbox's or a row's name is only its subject. */
const COMMANDS = /^(button|link|menuitem|clickable)$/;
const MAX_COMMAND_WORDS = 6;
/** The parameters in which an address names its operation, as in `?action=delete`. */
const OPERATION = /^(action|act|do|op|cmd|task|_?method)$/i;
/** In `list_payments`, the rest is only the subject. In `find_and_delete`, it is not. */
const LOOKUP = /^(get|list|search|find|read|show)\b(?!.* (and|then|or) )/i;

/** Chinese and Japanese put no spaces between their words, which have about two characters. */
const wordsIn = (name: string) => name.match(/[\u3400-\u9fff]{1,2}|[^\s\u3400-\u9fff]+/g)?.length ?? 0;

/** What the action would do that cannot be taken back, if anything. It completes "it would …". */
export function riskOfIntent({ use, facts, tool, choices, url, dialog, raisedBy }: Intent): string | undefined {
  if (dialog !== undefined) return riskInQuestion(dialog, raisedBy?.lang);
  if (!facts) return undefined;
  // A menu button's entries are commands. A select's are only values.
  const entries = facts.role === 'button' ? choices : [];
  const chosen = entries.map((entry) => riskInText(entry, facts.lang)).find(Boolean);
  if (chosen || use === 'edit') return chosen;
  if (tool) return riskOfTool(tool);
  if (facts.destination) return riskOfLink(facts, facts.destination);
  return riskOfCommand(facts) ?? riskOfForm(facts, url);
}

/** A tool's name is its label, and its input may name an operation as a request's payload does. */
function riskOfTool({ url, facts, button, isConsequential }: ToolUse): string | undefined {
  const label = wordsOfIdentifier(facts.name).join(' ');
  return (
    (LOOKUP.test(label) ? undefined : (riskInText(label) ?? riskInIdentifier(facts.name))) ??
    riskOfOperation(facts.sends) ??
    (button && (riskOfCommand(button) ?? riskOfForm(button, url))) ??
    (isConsequential ? 'do what the page calls consequential' : undefined)
  );
}

/** What a yes to a dialog's question would do. */
function riskInQuestion(question: string, lang: string | undefined): string | undefined {
  return riskInText(question, lang) ?? (says(question, 'irreversible') ? 'do what cannot be undone' : undefined);
}

function riskOfCommand(facts: ElementFacts): string | undefined {
  const { role, name, lang, dialog, icons = [], folds } = facts;
  if (!COMMANDS.test(role)) return undefined;
  // A long name is a headline or a card, which only mentions the word.
  const isCommand = (role === 'button' || wordsIn(name) <= MAX_COMMAND_WORDS) && !onlySubmitsRecord(facts);
  return (
    (isCommand ? riskInText(name, lang) : undefined) ??
    (folds ? undefined : icons.map(riskInIcon).find(Boolean)) ??
    (dialog && says(name, 'agree') ? riskInQuestion(dialog, lang) : undefined)
  );
}

/** Many languages have one word for "Send" and "Submit", so the form decides. A lone field is most likely a chat's. */
function onlySubmitsRecord({ name, submits, form }: ElementFacts): boolean {
  const labels = form?.labels ?? [];
  return submits && labels.length > 1 && saysOnly(name, 'submit') && !labels.some((each) => says(each, 'messageField'));
}

/** A link only opens a page, unless its address is a command: it carries a token, or names an operation. */
function riskOfLink(facts: ElementFacts, destination: string): string | undefined {
  if (!URL.canParse(destination)) return undefined;
  const { pathname, searchParams } = new URL(destination);
  const operations = [...searchParams].flatMap(([name, value]) => (OPERATION.test(name) ? value : []));
  const named = operations.map((each) => riskInText(each) ?? riskInIdentifier(each)).find(Boolean);
  if (named || !secretsInAddress(destination).some(({ isCertain }) => isCertain)) return named;
  return riskOfCommand(facts) ?? riskInIdentifier([pathname, ...searchParams.keys()].join('/'));
}

function riskOfForm({ submits, form }: ElementFacts, url: string): string | undefined {
  if (!submits || !form) return undefined;
  if (form.takesCard) return 'pay';
  const { action } = form;
  return action && URL.canParse(action, url) ? riskInIdentifier(new URL(action, url).pathname) : undefined;
}

const CHALLENGE_PROVIDERS =
  /^https:\/\/([\w.-]*\.)?((google\.com|recaptcha\.net)\/recaptcha\/(api2|enterprise)|hcaptcha\.com\/captcha|challenges\.cloudflare\.com|arkoselabs\.com\/(fc|v2)|captcha-delivery\.com)\//;

/** Whether the action would answer a CAPTCHA. A model must not; the user may. */
export function answersChallenge({ url, facts, target }: Intent): boolean {
  return [facts, target].some((element) => element && (CHALLENGE_PROVIDERS.test(url) || isChallengeControl(element)));
}
