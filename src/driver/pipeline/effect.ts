// Classifies an action's effect, from which the agent and workflows decide whether it still needs proof.
import type { ElementFacts } from '../../contracts/engine.ts';
import type { Effect, Outcome } from '../../contracts/verdicts.ts';
import { says, saysOnly } from '../../lexicon/match.ts';
import { showUrl } from '../../values/urls.ts';
import { type Found, nameOf } from '../locator/locator.ts';
import { wasGivenUp } from '../requests/request.ts';
import { writesAmong } from '../requests/writes.ts';
import type { Recording } from '../settle/recording.ts';
import type { Page } from '../tab/page.ts';
import { isField } from '../verdict/outcomes.ts';
import type { SentAction } from './input-gate.ts';

const turnsPage = (name: string) =>
  /^\d+\W*$/.test(name) ||
  says(name, 'loadMore') ||
  (['nextPage', 'otherPage', 'browse'] as const).some((meaning) => saysOnly(name, meaning));

/** `found` is the element that the caller named. */
export function effectOf(
  sent: SentAction,
  found: Found | undefined,
): Pick<Outcome, 'effect' | 'subject' | 'label' | 'onField' | 'mocked'> {
  const { opens } = sent.order.plan;
  const mocked = sent.baseline.recording.requests.some(
    ({ exchange: { rule } }) => rule?.did === 'mocked' || rule?.did === 'redirected',
  );
  return {
    subject: found && nameOf(found),
    label: found?.line.name ?? (opens && showUrl(opens)),
    onField: found && isField(found.line.role),
    effect: kindOf(sent),
    ...(mocked && { mocked }),
  };
}

/** The default is `page`, a change, so that a Save button that did nothing is not taken for navigation. */
function kindOf({ order: { page, plan, demands }, result, intent, baseline: { recording } }: SentAction): Effect {
  if (recording.hasWritten) return 'write';
  if (plan.navigates || plan.looks || demands.dryRun || recording.purpose === 'search') return 'navigation';
  if (result.readBack) return result.wentOn ? 'page' : 'field';
  return effectOfPress(page, recording, intent.facts);
}

/** For a press that sent no write. */
export function effectOfPress(page: Page, recording: Recording, element: ElementFacts | undefined): Effect {
  const { role = '', name = '', folds } = element ?? {};
  if (mayHaveLeftWrite(recording)) return 'page';
  const turns = role === 'tab' || (/^(button|link)$/.test(role) && turnsPage(name));
  return turns || folds || (role === 'link' && hasMoved(page, recording)) ? 'navigation' : 'page';
}

/** The site was sent a request that would count as a write, had the page stayed for its answer. */
function mayHaveLeftWrite({ requests }: Recording): boolean {
  return writesAmong(requests, 'save').some((request) => wasGivenUp(request) && !request.named && !request.thirdParty);
}

function hasMoved(page: Page, recording: Recording): boolean {
  if (page.tabs.isEmpty) return false;
  const { url } = page.tab.navigation;
  // A link to `#` is a button.
  return recording.hasLeft(page) || (url !== recording.url && !/#!?$/.test(url));
}
