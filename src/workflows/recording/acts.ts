// From what a person did, press by press, to the actions that do the same.
import type { Input } from '../../contracts/interactions.ts';
import { type Interaction, inputOf, revealed, type Setting } from '../../driver/demonstration/interaction.ts';
import type { Caution } from '../learning/cautions.ts';
import type { Act } from './act.ts';
import { widgetActAt } from './widgets.ts';

/** The interactions on either side of one, and the last act so far. */
interface Around {
  before: Interaction | undefined;
  next: Interaction | undefined;
  last: Act | undefined;
}

export function actsOf(interactions: Interaction[]): { acts: Act[]; cautions: Caution[] } {
  const all = withoutSecondPresses(interactions);
  const acts: Act[] = [];
  const cautions: Caution[] = [];
  for (let at = 0; at < all.length; ) {
    const each = all[at] as Interaction;
    const widget = widgetActAt(all, at);
    const last = acts.at(-1);
    const act = widget ? widget.act : actOf(each, { before: all[at - 1], next: all[at + 1], last });
    at += widget?.length ?? 1;
    if (!act) cautions.push(...(widget ? [] : whyLeftOut(each, all[at])));
    // A field that saves itself does so when the person clicks beside it.
    else if (inputOf(each)?.mayBeIdle && !act.control && act.write && last?.control && !last.write && !isSave(each))
      Object.assign(last, { effect: act.effect, write: act.write });
    else acts.push(act);
  }
  return { acts, cautions };
}

const isSave = (each: Interaction) => inputOf(each)?.kind === 'key' || each.after !== each.url;

/** A double click is one interaction, except on a button that counts each press. */
function withoutSecondPresses(all: Interaction[]): Interaction[] {
  const isSecond = (each: Interaction | undefined, first: Interaction | undefined) => {
    const [input, before] = [each && inputOf(each), first && inputOf(first)];
    if (each?.turned !== 'doubled' || !input || input.subject.node !== before?.subject.node) return false;
    return input.facts.submits || !/^(button|checkbox|switch)$/.test(input.facts.role);
  };
  return all.flatMap((each, at) => {
    const next = all[at + 1];
    if (isSecond(each, all[at - 1])) return [];
    if (!next || !isSecond(next, each)) return each.turned === 'doubled' ? { ...each, turned: undefined } : each;
    const { facts } = inputOf(each) as Input;
    const turned = facts.submits || facts.role === 'link' ? undefined : 'doubled';
    return { ...(each.effect === 'write' ? each : next), url: each.url, after: next.after, turned } as Interaction;
  });
}

function actOf(each: Interaction, { before, next, last }: Around): Act | undefined {
  const { deed } = each;
  if (deed.kind === 'open') return { ...each, action: { do: 'open', value: [deed.address] } };
  if (deed.kind === 'dialog') {
    const value = deed.accepted ? ['accept', ...(deed.answer ? [deed.answer] : [])] : ['dismiss'];
    return { ...each, action: { do: 'dialog', value } };
  }
  const { input } = deed;
  const { subject, kind, key, modifiers, files = [] } = input;
  const own = input.controls.find(({ place }) => place === 'on')?.control;
  const setting = each.settings.find(({ control }) => control.node === own?.node);
  if (kind === 'drop') return { ...each, subject, action: { do: 'upload', value: files } };
  if (setting && (kind === 'edit' || /^(toggle|radio)$/.test(setting.control.kind)))
    return settingAct(each, setting, before);
  if (kind === 'edit' || each.turned === 'dragged' || each.turned === 'chooser') return undefined;
  const mayCloseList = last?.action.do === 'click' && /^(option|menuitem)/.test(last.subject?.meaning.role ?? '');
  if (input.mayBeIdle && !hadEffect(each, next) && !(mayCloseList && subject.meaning.listed)) return undefined;

  const held = modifiers.map((name) => (/^(Control|Meta)$/.test(name) ? 'ControlOrMeta' : name));
  if (kind === 'key') {
    const action = { do: 'press', value: [[...held, key].join('+')] };
    return { ...each, action, subject: key !== 'Escape' && own ? own : undefined };
  }
  const action = { do: each.turned === 'doubled' ? 'dblclick' : 'click', ...(held.length > 0 && { with: held }) };
  return { ...each, subject, action };
}

/** A press on plain text counts if it wrote, led somewhere, or brought up what was used next. */
function hadEffect(each: Interaction, next: Interaction | undefined): boolean {
  if (each.effect === 'write' || each.after !== each.url || next?.deed.kind === 'dialog') return true;
  return next !== undefined && revealed(each, next);
}

function settingAct(each: Interaction, { control, value, entered }: Setting, before: Interaction | undefined): Act {
  const isSearch = each.effect === 'navigation';
  const act = {
    ...each,
    subject: control,
    control,
    effect: each.effect === 'write' || isSearch ? each.effect : 'field',
  };
  const withAction = (name: string, values?: string[]) =>
    ({
      ...act,
      proposal: each.write ? each.proposal : {},
      action: { do: name, ...(values && { value: values }) },
    }) as Act;
  if (control.kind === 'toggle' || control.kind === 'radio')
    return withAction(value.text === 'checked' ? 'check' : 'uncheck');
  const chosen = value.chosen.length > 0 ? value.chosen : (entered?.chosen ?? []);
  if (control.kind === 'list')
    return { ...withAction('select', chosen.length > 0 ? chosen : ['']), multiple: value.multiple };
  if (control.kind !== 'file') return withAction('fill', [value.text || (entered?.text ?? '')]);
  // A page often hides its file input behind a button.
  const opener = before?.turned === 'chooser' && !control.meaning.listed ? inputOf(before)?.subject : undefined;
  return { ...withAction('upload', chosen), subject: opener ?? control };
}

function whyLeftOut(each: Interaction, next: Interaction | undefined): Caution[] {
  const input = inputOf(each);
  const from = input?.subject.meaning.name ?? '';
  if (each.turned === 'dragged' && (!input?.mayBeIdle || each.effect === 'write')) return [{ kind: 'drag', from }];
  if (each.turned === 'chooser' && !next?.settings.some(({ control }) => control.kind === 'file'))
    return [{ kind: 'file-unseen', from }];
  return [];
}
