import { type Advice, advise, command } from '../../contracts/advice.ts';
import { SurefootError } from '../../contracts/errors.ts';
import type { NodeId } from '../../contracts/lines.ts';
import type { FieldState, Traits } from '../../contracts/widgets.ts';
import { nearest } from '../../text/nearest.ts';
import { capped, quote, shorten } from '../../text/text.ts';
import { aimAt } from '../input/aim.ts';
import { type Found, nameOf } from '../locator/locator.ts';
import type { Actor } from '../pipeline/actor.ts';
import type { Verb } from '../pipeline/added-adapter.ts';
import type { ActionResult } from '../pipeline/plan.ts';
import type { Entry } from '../requests/entries.ts';
import { NotYet, type RemoteEngine } from '../tab/page.ts';
import { documentGone } from '../tab/world.ts';
import { Moves } from './moves.ts';

/** One way of giving a value to a control. It is chosen by how the control behaves, never by who made it. */
export interface Adapter {
  fits(traits: Traits, verb: Verb, values: string[]): boolean;
  /** Sends the input, and says through `field.expect` how to tell that it worked. */
  set(field: Field, values: string[]): Promise<void>;
}

const MAX_CHOICES_SHOWN = 20;

/** A control that an action is working on. */
export class Field {
  readonly actor: Actor;
  readonly found: Found;
  readonly traits: Traits;
  /** What the adapter has found out so far. It stands even if the input is cut short. */
  readonly progress: ActionResult = {};
  readonly moves: Moves;

  private constructor(actor: Actor, found: Found, traits: Traits, moves: Moves) {
    this.moves = moves;
    this.actor = actor;
    this.found = found;
    this.traits = traits;
  }

  /** The field for a target. It may be another element, such as a label's input. */
  static async of(actor: Actor, target: Found): Promise<Field> {
    const { frame } = target;
    const traits = await frame.engine.traits(target.node);
    const line = traits.node === target.node ? target.line : await frame.engine.describe(traits.node);
    const found = { frame, node: traits.node, line: line ?? target.line };
    return new Field(actor, found, traits, new Moves(target));
  }

  get engine(): RemoteEngine {
    return this.found.frame.engine;
  }

  get name(): string {
    return nameOf(this.found);
  }

  /** What the action is about to put into it. */
  async entryOf(kind: Entry['kind'], value: string): Promise<Entry> {
    const { name: field, value: held = '', states } = this.found.line;
    const { secret } = this.traits;
    // A snapshot's line lacks the value of a secret field, and the proof of a write needs it.
    if (kind === 'text' && secret) return { kind, field, value, secret, old: (await this.value()) ?? '' };
    return {
      kind,
      field,
      value,
      old: kind === 'toggle' ? (states.includes('checked') ? 'checked' : 'unchecked') : held,
    };
  }

  /** A piece of the widget: an option, a day, a segment. It has no ref, so its text may change freely. */
  part(node: NodeId, name = ''): Found {
    return {
      frame: this.found.frame,
      node,
      line: { depth: 0, role: name ? 'option' : `part of ${this.name}`, name, states: [] },
    };
  }

  read(): Promise<FieldState> {
    return this.engine.read(this.traits.node);
  }

  value(): Promise<string | undefined> {
    return this.engine.value(this.traits.node);
  }

  /** Refuses unless a person could reach the field now. */
  async reach(found = this.found): Promise<void> {
    await aimAt(this.actor.page, found);
  }

  assertWritable(): void {
    if (this.traits.disabled)
      throw new NotYet(`${this.name} is disabled`, {
        next: advise`Run ${command('snapshot')} to see what the page still needs.`,
      });
    if (this.traits.readOnly) this.refuse('is read-only', 'Look for a button that lets you edit it.');
  }

  async focus(found = this.found): Promise<void> {
    // A code editor's real input is tiny and hidden under its text, so the pointer cannot reach it.
    if (this.traits.text !== 'proxy' && !this.traits.painted) await this.reach(found);
    await this.actor.passGate();
    if (!(await this.engine.focus(found.node))) await this.actor.mouse.click(found);
  }

  /** Commits a field that takes its value on leaving. `blur()` is not enough for some, and Enter would submit the form. */
  async leave(): Promise<void> {
    await this.actor.passGate();
    await this.engine.parkOnTab();
    await this.actor.keyboard.press('Tab');
  }

  /** Presses Shift, which types nothing. Some pages accept a value set by script only on a key's release. */
  releaseKey(): Promise<void> {
    return this.actor.keyboard.press('Shift');
  }

  /** Presses Escape for what the field has opened, unless it might reach something around it. Says whether it did. */
  async cancel(opened: 'popup' | 'cell', node = this.traits.node): Promise<boolean> {
    await this.actor.passGate();
    const isSafe = await this.engine.confineEscape(node, opened);
    if (isSafe) await this.actor.keyboard.press('Escape');
    return isSafe;
  }

  /** Sets the read-back. It reads `nodes`, or else the field, which it finds again after a redraw. */
  expect(
    expected: string,
    judge: (reading: FieldState, all: FieldState[]) => { holds: boolean; actual: string },
    { nodes, ownValue = false }: { nodes?: NodeId[]; ownValue?: boolean } = {},
  ): void {
    const { frame, node, line } = this.found;
    this.progress.readBack = {
      expected,
      async read(page) {
        const engine = page.engineOf(frame);
        let readings = await Promise.all((nodes ?? [node]).map((each) => engine.read(each, ownValue)));
        if (!nodes && !readings[0]?.connected && line.handle) {
          const replacement = await engine.resolve(line.handle);
          if ('node' in replacement) readings = [await engine.read(replacement.node)];
        }
        if (!readings[0] || readings.some(({ connected }) => !connected)) throw documentGone();
        return judge(readings[0], readings);
      },
    };
  }

  /** Whether the read-back holds now. Choosing what is already chosen often clears it, so adapters ask first. */
  async isSet(): Promise<boolean> {
    return (await this.progress.readBack?.read(this.actor.page))?.holds === true;
  }

  async isAlreadySet(): Promise<boolean> {
    const isSet = await this.isSet();
    if (isSet) this.actor.notes.add('it was so already');
    return isSet;
  }

  refuse(why: string, next: Advice, details?: string[], choice?: string): never {
    const about = { name: this.found.line.name, ...(choice !== undefined && { value: choice }) };
    const cause = choice === undefined ? 'field-refuses' : 'no-choice';
    throw new SurefootError('refused', `${this.name} ${why}`, { cause, about, next, details });
  }

  refuseChoice(wanted: string, why: 'missing' | 'disabled' | 'ambiguous', labels: string[]): never {
    const offered = [...new Set(labels.filter(Boolean))];
    const ordered =
      offered.length > MAX_CHOICES_SHOWN ? [...new Set([...nearest(wanted, offered, String, 5), ...offered])] : offered;
    const choices = capped(
      ordered.map((label) => quote(label, 80)),
      MAX_CHOICES_SHOWN,
    ).join(', ');
    const value = quote(wanted, 80);
    const complaint = {
      missing: `has no option ${value}`,
      disabled: `has ${value}, but it is disabled`,
      ambiguous: `has several options ${value}`,
    }[why];
    const next =
      why === 'ambiguous'
        ? 'Give the whole text of one, or open the list and click it.'
        : 'Give the whole label of one of its options.';
    this.refuse(
      complaint,
      offered.length > 0 ? next : 'Check the spelling, or click it to see what it offers.',
      offered.length > 0 ? [`options: ${choices}`] : [],
      shorten(wanted, 80),
    );
  }
}

export function quoteAll(values: string[]): string {
  return values.length > 0
    ? capped(
        values.map((value) => quote(value, 200)),
        MAX_CHOICES_SHOWN,
      ).join(', ')
    : 'nothing';
}
