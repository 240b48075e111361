// One run of a workflow as far as a write, which meets one fault.
import { Deadline } from '../../contracts/deadline.ts';
import { orNothing, SurefootError } from '../../contracts/errors.ts';
import { factsOfKind, hasFact } from '../../contracts/facts.ts';
import { parseTarget } from '../../contracts/target.ts';
import { exitCodeOf, type Outcome } from '../../contracts/verdicts.ts';
import { doubleClicking } from '../../driver/actions/double-click.ts';
import { search } from '../../driver/locator/locator.ts';
import { type Copy, Fault } from '../../driver/network/faults.ts';
import { isDistinctiveText } from '../../driver/requests/entries.ts';
import { occursIn } from '../../driver/requests/matching.ts';
import { keepSignIn, storageOf } from '../../driver/state/keep.ts';
import { Page } from '../../driver/tab/page.ts';
import type { Replayed, Taken } from '../attempt.ts';
import { type Replaying, replay } from '../replay.ts';
import { fitsRoute } from '../routes.ts';
import type { Numbered } from '../workflow.ts';
import { FAULTS, type FaultName, SLOW_MS } from './kinds.ts';
import type { Scene } from './told.ts';
import { glance, Watch } from './watch.ts';

/** Between the two halves of a double click, and the most that the first one's write may take to start. */
const CLICK_GAP_MS = 150;
const START_MS = 2000;
/** For a page that has kept a write to send it, once the browser is online again. */
const RECONNECT_MS = 1500;
const UNDO_MS = 10_000;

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
  let isClickDue = name === 'double-click';
  const clicked = () => {
    isClickDue = false;
  };
  const fault = new Fault({
    effect: FAULTS[name].effect,
    isWrite: (method, url) => method === write.sample?.method && fitsRoute(write.sample.to, url, values),
    delay: () => (name === 'slow-answer' ? page.deadline.sleep(SLOW_MS) : page.deadline.poll(async () => !isClickDue)),
  });
  const between = async () => {
    // A second submit calls off a first that has not reached the server.
    const hasLeft = async () => fault.copies.some(({ isNavigation, answer }) => !isNavigation || answer);
    await Promise.all([
      page.deadline.sleep(CLICK_GAP_MS),
      write.sample?.method === 'SEND' || page.deadline.within(START_MS).poll(hasLeft),
    ]);
  };
  const act: typeof context.act = (action) =>
    context.act(name === 'double-click' ? { ...action, plan: doubleClicking(action.plan, between, clicked) } : action);
  // Under a fault, nothing is expected and nothing is compared with the sample.
  const { expect, lookAt, ...bare } = write.action;
  const step = name === 'none' ? write : { ...write, action: bare, sample: undefined };
  const press = async (watching: Watch) => {
    const pressing = replay([step], { ...replaying, context: { ...context, act } }).finally(clicked);
    const [sighting, replayed] = await Promise.all([watching.until(pressing), pressing]);
    return { sighting, replayed };
  };

  const putBack = name === 'signed-out' ? await keepSignIn(page) : undefined;
  const wasOffline = session.emulation.settings.offline;
  const setOffline = (offline: true | undefined, on: Page) =>
    session.emulation.change({ offline }, on, async () => undefined);
  // This must be done even if time has run out, or the caller has left.
  const undoing = () => new Page(page.tabs, page.refs, new Deadline(UNDO_MS));
  session.faults.current = fault;
  try {
    if (name === 'offline') await setOffline(true, page);
    const { sighting, replayed } = await press(watch);
    const { outcome } = lastOf(replayed);
    const trouble = (name === 'none' || outcome.verdict === 'blocked') && troubleIn(replayed);
    if (trouble) throw trouble;
    const control = await controlOf(write, page);
    const scene = { ...sighting, alerts: alertsIn(outcome), isDisabled: control?.includes('disabled') ?? false };

    if (name === 'offline') {
      fault.lift();
      await setOffline(wasOffline, page);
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
    return { scene, copies: fault.copies, wasRefused: hasFact(outcome.facts, 'refusal'), keepsInput, pressedAgain };
  } finally {
    session.faults.current = undefined;
    if (session.emulation.settings.offline !== wasOffline) await setOffline(wasOffline, undoing()).catch(orNothing);
    await putBack?.(undoing());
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
  const areas = await Promise.resolve(page).then(storageOf).catch(orNothing);
  const kept = (areas ?? [])
    .flat()
    .map(({ value }) => value)
    .join('\n');
  return typedIn(watch).every(({ value }) => occursIn(kept, value));
}
