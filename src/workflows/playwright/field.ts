// A step's field, its value and the parts of its widget, as expressions.
import type { Move, Place } from '../../contracts/moves.ts';
import type { Step } from '../step.ts';
import { block, options, stringLiteral } from './code.ts';
import { locatorCode, rootOf, targetCode, visible, withText } from './locators.ts';
import { secretCode } from './parameters.ts';
import { conditionCode, listCode, type Parameters, textCode, wholeParameter } from './texts.ts';

const isByRole = ({ on, near = on }: Place) => /(^|>> )role=\w+$/.test(near ?? '');

export class FieldCode {
  /** The field's locator, or the constant that holds it. */
  readonly locator: string;
  /** The page, or the frame that it is in. */
  readonly root: string;
  readonly value: string;
  /** An array, if the step gives several values. `value` then names each in turn. */
  readonly values: string | undefined;
  readonly checked: string;
  readonly #parameters: Parameters;

  constructor(step: Step, parameters: Parameters, constant?: string) {
    const texts = [step.value ?? []].flat();
    const isSeveral = texts.length > 1 || wholeParameter(texts[0], 'list', parameters) !== undefined;
    this.locator = constant ?? locatorCode(step);
    this.root = rootOf(locatorCode(step));
    this.values = step.do === 'select' && isSeveral ? listCode(texts, parameters) : undefined;
    this.value = step.secret ? secretCode(step.secret) : this.values ? 'item' : textCode(texts[0] ?? '', parameters);
    this.checked = step.checked ? conditionCode(step.checked, parameters) : String(step.do !== 'uncheck');
    this.#parameters = parameters;
  }

  at({ on, near }: Place): string {
    return on ? targetCode(on, this.root) : near ? targetCode(near, this.locator) : this.locator;
  }

  valueFor({ value }: Move): string {
    return value === undefined ? this.value : textCode(value, this.#parameters);
  }

  /** The one of a move's elements that `label` names. */
  option(move: Move, label: string): string {
    const exact = !move.loosely;
    if (isByRole(move)) return this.#byRoleWith(move, options({ name: label, exact }));
    return withText(visible(this.at(move)), label, exact);
  }

  /** What must be clicked to take each choice away: a chip's button, or an option in the state that the move names. */
  chosen(move: Move): string {
    if (move.value === undefined) return this.at(move);
    if (isByRole(move)) return this.#byRoleWith(move, `{ ${move.value === 'checked' ? 'checked' : 'selected'}: true }`);
    const marks = '[aria-selected=true], [aria-checked=true], :has(:checked), .selected';
    return `${this.at(move)}.and(${this.root}.locator(${stringLiteral(marks)}))`;
  }

  /** The same lines for each of the step's values. */
  forEach(lines: string[]): string[] {
    return this.values && lines.length > 0 ? block(`for (const item of ${this.values})`, lines) : lines;
  }

  /** The line for a move's value, or for each level of it. */
  forLevels(move: Move, line: (label: string) => string): string[] {
    const value = this.valueFor(move);
    return move.path ? block(`for (const level of ${value}.split(/\\s*>\\s*/))`, [line('level')]) : [line(value)];
  }

  #byRoleWith(move: Move, given: string): string {
    return `${this.at(move).slice(0, -1)}, ${given})`;
  }
}
