// Keeps what a model types as a secret out of all that is shown and stored. The model's own history keeps it.

import type { FieldSecret } from '../contracts/secrets.ts';
import { Secrets } from '../guardrails/secrets.ts';
import { kindOfLabel } from '../secrecy/names.ts';
import { kindOfValue } from '../secrecy/values.ts';
import { redactData, redactResult } from '../tools/redaction.ts';
import { outcomesIn } from '../tools/reply.ts';
import type { Event, RunEnding, RunEvent } from './events.ts';
import type { ModelCall } from './model.ts';

export type Revision = (event: RunEvent) => RunEvent;

export interface SecretsListener {
  onEvent(event: RunEvent): void;
  /** Something that was told earlier has turned out to be secret. `revise` clears an event of it. */
  onRevision(revise: Revision): void;
}

const ADDRESS = /\bhttps?:\/\/[^\s"'<>]*[^\s"'<>.,;:!?)]/g;

interface Action {
  do?: unknown;
  on?: unknown;
  value?: unknown;
}

/** The input is the model's, and may have any shape. */
function actionsIn({ tool, input }: ModelCall): Action[] {
  const { actions } = (input ?? {}) as { actions?: unknown };
  return tool === 'page_act' && Array.isArray(actions) ? actions.map((action) => action ?? {}) : [];
}

const textOf = ({ value }: Action) => [value ?? []].flat().join('');

/** Only the page can tell whether what such a call types is secret, so its result must be waited for. */
export const mayTypeSecret = (call: ModelCall): boolean =>
  actionsIn(call).some((action) =>
    action.do === 'press' ? textOf(action).length === 1 : /^(fill|type)$/.test(String(action.do)) && textOf(action),
  );

export class ChatSecrets {
  readonly #secrets = new Secrets({});
  /** By call, and by the place of the action in it. A single key is too short to be known by its value. */
  readonly #standIns = new Map<string, Map<number, string>>();

  /** Returns a listener that passes a run's events on with their secrets masked. */
  shield({ onEvent, onRevision }: SecretsListener): (event: RunEvent) => void {
    let held = '';
    const stream = (text: string, at: number) => text && onEvent({ type: 'text', delta: this.#prose(text), at });
    return (event) => {
      if (event.type === 'text') {
        // A secret may be split between two pieces, but never between two lines.
        const text = held + event.delta;
        const end = this.#secrets.isEmpty ? text.length : text.lastIndexOf('\n') + 1;
        held = text.slice(end);
        return void stream(text.slice(0, end), event.at);
      }
      const known = this.#known;
      this.#learnFrom(event);
      if (this.#known !== known) onRevision((earlier) => this.#cleared(earlier));
      stream(held, event.at);
      held = '';
      onEvent(this.#cleared(event));
    };
  }

  clearEnding<T extends RunEnding>(ending: T): T {
    const { reason, evidence, doubts, answer } = ending;
    return { ...ending, ...redactData({ reason, evidence, doubts }, this.#secrets), answer: this.#prose(answer) };
  }

  get #known(): number {
    return [...this.#standIns.values()].reduce((sum, { size }) => sum + size, this.#secrets.seen.added);
  }

  #learnFrom(event: RunEvent): void {
    if (event.type === 'start') this.#learnFromValue(event.task);
    if (event.type === 'reply') for (const call of event.calls) this.#guessFrom(call);
    if (event.type === 'result') this.#learnFromResult(event);
  }

  #learnFromValue(value: unknown, name = ''): void {
    const { seen } = this.#secrets;
    if (typeof value === 'object' && value !== null)
      for (const [key, each] of Object.entries(value)) this.#learnFromValue(each, key);
    if (typeof value !== 'string') return;
    // A parameter of this name holds a stored secret's name.
    const kind = name === 'secret' ? undefined : kindOfValue(name, value);
    if (kind) seen.add(kind, value);
    seen.addCardsIn(value);
    for (const address of value.match(ADDRESS) ?? []) seen.addFromAddress(address);
  }

  /** If an action never runs, only its target can show that it types a secret. */
  #guessFrom(call: ModelCall): void {
    this.#learnFromValue(call.input);
    for (const action of actionsIn(call)) {
      const kind = /^(fill|type)$/.test(String(action.do)) && kindOfLabel(String(action.on).replace(/\w+=/g, ''));
      if (kind) this.#secrets.seen.add(kind, textOf(action));
    }
  }

  #learnFromResult({ call, result }: Event<'result'>): void {
    const outcomes = outcomesIn(result) as { secret?: FieldSecret }[];
    for (const [at, action] of actionsIn(call).entries()) {
      const kind = outcomes[at]?.secret;
      if (!kind || !textOf(action)) continue;
      const standIn = this.#secrets.seen.add(kind, textOf(action));
      this.#standIns.set(call.id, new Map(this.#standIns.get(call.id)).set(at, standIn));
    }
  }

  #cleared(event: RunEvent): RunEvent {
    const secrets = this.#secrets;
    if (this.#known === 0) return event;
    switch (event.type) {
      case 'start':
        return { ...event, task: this.#prose(event.task) };
      case 'reply': {
        const { text, calls, memo, notes } = event;
        // Reasoning is signed, so it can be left out but not altered.
        const isMemoClear = JSON.stringify(this.#inStrings(memo)) === JSON.stringify(memo);
        const cleared = calls.map((call) => this.#call(call));
        return {
          ...event,
          text: this.#prose(text),
          calls: cleared,
          memo: isMemoClear ? memo : undefined,
          notes: redactData(notes, secrets),
        };
      }
      case 'call':
        return { ...event, call: this.#call(event.call) };
      case 'result': {
        const { call, result, text } = event;
        return { ...event, call: this.#call(call), result: redactResult(result, secrets), text: secrets.redact(text) };
      }
      case 'end':
        return this.clearEnding(event);
      case 'approval':
      case 'news':
      case 'notice':
        return { ...redactData(event, secrets), type: event.type } as RunEvent;
      default:
        return event;
    }
  }

  #call(call: ModelCall): ModelCall {
    const standIns = this.#standIns.get(call.id);
    const actions = actionsIn(call).map((each, at) => ({ ...each, value: standIns?.get(at) ?? each.value }));
    const input = this.#inStrings(standIns ? { ...(call.input as object), actions } : call.input);
    return { ...call, input, ...(call.malformed && { malformed: this.#prose(call.malformed) }) };
  }

  #inStrings(data: unknown): unknown {
    const revive = (_: string, value: unknown) => (typeof value === 'string' ? this.#prose(value) : value);
    return data === undefined ? data : JSON.parse(JSON.stringify(data), revive);
  }

  #prose(text: string): string {
    return this.#secrets.seen.redactProse(text);
  }
}
