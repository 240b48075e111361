import { advise, command } from '../../contracts/advice.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { formatLine, type Handle, type Line, labelOf } from '../../contracts/lines.ts';
import type { World } from './world.ts';

export interface RefEntry {
  world: World;
  handle: Handle;
  label: string;
  /** It stands for a folded part of the page, not for an element. */
  fold: boolean;
}

const RESERVED_AT_ONCE = 100;
const MAX_KEPT = 100_000;

export const TAKE_SNAPSHOT = advise`Run ${command('snapshot')} for current refs.`;

/** Refs rise through a session and are never reused, so an old one can be refused but never mistaken. */
export class Refs {
  readonly #entries = new Map<string, RefEntry>();
  readonly #byWorld = new Map<World, Map<Handle, string>>();
  readonly #reserve: (upTo: number) => void;
  #last: number;
  #reserved: number;

  /** `reserve` records numbers before they are used, so that a session that restarts after a crash reuses none. */
  constructor(last = 0, reserve: (upTo: number) => void = () => undefined) {
    this.#last = this.#reserved = last;
    this.#reserve = reserve;
  }

  format(world: World, line: Line): string {
    return formatLine(line, this.of(world, line));
  }

  of(world: World, line: Line): string | undefined {
    return line.handle ? this.#refOf(world, line.handle, line) : undefined;
  }

  lookUp(ref: string): RefEntry | undefined {
    if (Number(ref.slice(1)) > this.#last) {
      throw new SurefootError('refused', `no reply has given the ref @${ref}`, { next: TAKE_SNAPSHOT });
    }
    return this.#entries.get(ref);
  }

  #refOf(world: World, handle: Handle, line: Line): string {
    const refs = this.#byWorld.get(world) ?? this.#admit(world);
    let ref = refs.get(handle);
    if (ref) return ref;
    if (this.#last === this.#reserved) {
      this.#reserved += RESERVED_AT_ONCE;
      this.#reserve(this.#reserved);
    }
    ref = `e${++this.#last}`;
    refs.set(handle, ref);
    this.#entries.set(ref, { world, handle, label: labelOf(line), fold: line.role === 'more' });
    for (const [oldest, entry] of this.#entries) {
      if (this.#entries.size <= MAX_KEPT) break;
      this.#entries.delete(oldest);
      this.#byWorld.get(entry.world)?.delete(entry.handle);
    }
    return ref;
  }

  #admit(world: World): Map<Handle, string> {
    for (const [other, refs] of this.#byWorld) {
      if (!other.ended) continue;
      for (const ref of refs.values()) this.#entries.delete(ref);
      this.#byWorld.delete(other);
    }
    const refs = new Map<Handle, string>();
    this.#byWorld.set(world, refs);
    return refs;
  }
}
