// One run of a workflow as far as a write, which meets one fault.
import { orNothing, SurefootError } from '../../contracts/errors.ts';
import { factsOfKind, hasFact } from '../../contracts/facts.ts';
import { parseTarget } from '../../contracts/target.ts';
import { exitCodeOf, type Outcome } from '../../contracts/verdicts.ts';
import { search } from '../../driver/locator/locator.ts';
import type { Copy } from '../../driver/network/faults.ts';
import { isDistinctiveText } from '../../driver/requests/entries.ts';
import { occursIn } from '../../driver/requests/matching.ts';
import { storageOf } from '../../driver/state/keep.ts';
import type { Page } from '../../driver/tab/page.ts';
import type { Replayed, Taken } from '../attempt.ts';
import { type Replaying, replay } from '../replay.ts';
import type { Numbered } from '../workflow.ts';
import type { Yardstick } from '../yardstick.ts';
import { Injection } from './injection.ts';
import type { FaultName } from './kinds.ts';
import type { Scene } from './told.ts';
import { glance, Watch } from './watch.ts';

/** For a page that has kept a write to send it, once the browser is online again. */
const RECONNECT_MS = 1500;

/** What was seen in one run. */
export interface Observed {
  scene: Scene;
  copies: Copy[];
  /** Surefoot saw the server refuse the write. */
  wasRefused: boolean;
  /** What was typed, if anything, is still in its fields, or in a draft that the page keeps. */
  keepsInput: boolean;
  pressedAgain: boolean;
}

const lastOf = ({ taken }: Replayed) => taken.at(-1) as Taken;

/** Why a replay did not go through, if it did not. */
export function troubleIn(replayed: Replayed): SurefootError | undefined {
  const { number, outcome } = lastOf(replayed);
  if (exitCodeOf(outcome) === 0 && !replayed.pause) return undefined;
  const missed = outcome.checks.flatMap(({ holds, expected, actual }) =>
    holds ? [] : `expected ${expected}: ${actual}`,
  );
  const why = replayed.pause === 'signed-out' ? 'the site asks to sign in' : `${outcome.verdict}: ${outcome.summary}`;
  return new SurefootError('failed', `step ${number}, ${why}`, { details: [...outcome.problems, ...missed] });
}

/** Takes the step that writes. The steps before it have been taken. */
export async function underFault(write: Numbered, name: FaultName | 'none', replaying: Replaying): Promise<Observed> {
  const { context, values } = replaying;
  const [session, page] = [await context.session(), await context.page()];
  const watch = await Watch.begin(page, context);
  const injection = new Injection(name, session, page, write.sample as Yardstick, values);
  const act: typeof context.act = (action) => context.act({ ...action, plan: injection.planFor(action.plan) });
  // Under a fault, nothing is expected and nothing is compared with the sample.
  const { expect, lookAt, ...bare } = write.action;
  const step = name === 'none' ? write : { ...write, action: bare, sample: undefined };
  const press = async (watching: Watch) => {
    const pressing = replay([step], { ...replaying, context: { ...context, act } });
    const [sighting, replayed] = await Promise.all([watching.until(pressing), pressing]);
    return { sighting, replayed };
  };

  try {
    await injection.begin();
    const { sighting, replayed } = await press(watch);
    const { outcome } = lastOf(replayed);
    const trouble = (name === 'none' || outcome.verdict === 'blocked') && troubleIn(replayed);
    if (trouble) throw trouble;
    const control = await controlOf(write, page);
    const scene = { ...sighting, alerts: alertsIn(outcome), isDisabled: control?.includes('disabled') ?? false };

    if (name === 'offline') {
      await injection.reconnect();
      if (!scene.errorPage) await page.deadline.sleep(RECONNECT_MS);
    }
    const isFilled = await holdsInput(watch, page);
    // Whoever is not told that it worked, and still has the form, tries again.
    const isSatisfied = scene.showsRecord || scene.messages.some(({ tone }) => tone === 'success');
    const pressedAgain =
      name === 'lost-answer' && !isSatisfied && isFilled !== false && control !== undefined && !scene.isDisabled;
    if (pressedAgain) await press(await Watch.begin(page, context));
    // The browser keeps a form that got an error page, and sends it again on a reload.
    const keepsInput = isFilled !== false || scene.errorPage || (await keepsDraft(watch, page));
    return { scene, copies: injection.copies, wasRefused: hasFact(outcome.facts, 'refusal'), keepsInput, pressedAgain };
  } finally {
    await injection.end();
  }
}

const alertsIn = ({ facts }: Outcome) =>
  factsOfKind(facts, 'dialog').flatMap(({ type, message }) => (type === 'alert' ? message : []));

/** The states of the step's control, if it still shows. */
async function controlOf({ action: { on } }: Numbered, page: Page): Promise<string[] | undefined> {
  if (!on || page.tabs.isEmpty || page.tab.navigation.showsOwnPage) return undefined;
  return (await search(page, parseTarget(on)).catch(orNothing))?.visible[0]?.line.states;
}

const typedIn = ({ claims }: Watch) => claims.entries.filter((entry) => isDistinctiveText(entry) && !entry.secret);

/** Whether the fields that were typed into are as before the write. It is missing if none showed then. */
async function holdsInput(watch: Watch, page: Page): Promise<boolean | undefined> {
  const typed = typedIn(watch).filter(({ field }) => watch.before?.showing.held(field).length);
  if (typed.length === 0) return undefined;
  const now = page.tabs.isEmpty ? undefined : await glance(page, watch.claims);
  const wasHeld = (field: string) => watch.before?.showing.held(field) ?? [];
  return typed.every(({ field }) =>
    wasHeld(field).every((value) => !value || now?.showing.held(field).includes(value)),
  );
}

/** A draft may be offered again when the form is next opened. */
async function keepsDraft(watch: Watch, page: Page): Promise<boolean> {
  const areas = await storageOf(page).catch(orNothing);
  const kept = (areas ?? [])
    .flat()
    .map(({ value }) => value)
    .join('\n');
  return typedIn(watch).every(({ value }) => occursIn(kept, value));
}
