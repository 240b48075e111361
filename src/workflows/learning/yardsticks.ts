// What a workflow keeps of its sample's writes.

import { mayLoadAgain } from '../../driver/proof/addresses.ts';
import { originOf } from '../../values/urls.ts';
import { forAnyRecord, isOfOneRecord, routeOf } from '../routes.ts';
import { placeholdersOf, type Step, setsField } from '../step.ts';
import { hasPlaceholder, placeholdersIn, type Values } from '../template.ts';
import type { Yardstick } from '../yardstick.ts';
import type { LearnedStep } from './learn.ts';
import type { Samples } from './samples.ts';

/** A list seldom writes a date just as its field does. */
const isAsTyped = (template: string) => hasPlaceholder(template) && placeholdersIn(template).every(({ form }) => !form);

/** Those that are a parameter as it was typed, if any are. */
const keysAmong = (templates: string[]) => (templates.some(isAsTyped) ? templates.filter(isAsTyped) : templates);

/** The yardstick of the step at `at`, if it wrote and got a proper answer. */
export function yardstickOf(
  learnedSteps: LearnedStep[],
  at: number,
  samples: Samples,
  values: Values,
): Yardstick | undefined {
  const { write, url: from } = (learnedSteps[at] as LearnedStep).recorded;
  if (!write || write.wasInDoubt) return undefined;
  const { method, status, proof, edits, seenAs } = write;
  const opened = learnedSteps[0]?.recorded.after ?? '';
  const route = (url: string) => routeOf(url, { values, opened, from });

  const before = learnedSteps.slice(0, at);
  const leadUp = before.slice(0, before.findLastIndex(({ step }) => !setsField(step)) + 1);
  // A list may show such a record just the same before the change, so only its form can tell.
  const choosesRecord = edits || leadUp.some(({ step }) => placeholdersOf(step).length > 0);
  const writesOnce = learnedSteps.every(({ recorded }, each) => each === at || recorded.effect !== 'write');
  const inForm = choosesRecord && writesOnce && leadUp.length < at && onlyLeads(leadUp);

  const seenAt = write.seenAt && mayLoadAgain(write.seenAt) ? samples.inAddress(write.seenAt) : '';
  const isForAll = hasPlaceholder(seenAt) || !isOfOneRecord(routeOf(seenAt, { values, opened, from: opened }));
  const listed = choosesRecord ? [] : write.listed.map((text) => samples.inValue(text)).filter(isAsTyped);
  const site = originOf(opened);
  return {
    method,
    to: /^(PUT|PATCH|DELETE)$/.test(method) ? forAnyRecord(route(write.url)) : route(write.url),
    status,
    ledTo: route(write.ledTo),
    proof,
    ...(edits && { edits }),
    ...(inForm && { inForm }),
    ...(seenAt &&
      isForAll && {
        seenAt: seenAt.startsWith(`${site}/`) ? seenAt.slice(site.length) : seenAt,
        ...(listed.length > 0 && { listed }),
      }),
    ...(seenAs && {
      seenAs: { ...seenAs, texts: seenAs.texts && keysAmong(seenAs.texts.map((text) => samples.inShown(text))) },
    }),
  };
}

/** Whether these steps can be done again with no effect: they go somewhere, search, or open a record. */
function onlyLeads(leadUp: LearnedStep[]): boolean {
  const namesIn = (step: Step) => placeholdersOf(step).map(({ name }) => name);
  return leadUp.every(({ step, recorded: { effect, after } }, at) => {
    if (!mayLoadAgain(after)) return false;
    if (effect === 'navigation') return true;
    if (!setsField(step)) return step.do === 'click' && hasPlaceholder(step.on ?? '');
    const later = leadUp.slice(at + 1).flatMap(({ step }) => (setsField(step) ? [] : namesIn(step)));
    return namesIn(step).some((name) => later.includes(name));
  });
}
