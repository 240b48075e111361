// The actions that give a control a value, and read it back.

import { hasCode, SurefootError } from '../../contracts/errors.ts';
import type { Target } from '../../contracts/target.ts';
import { shorten } from '../../text/text.ts';
import type { ActionResult } from '../pipeline/plan.ts';
import { Field, quoteAll } from '../widgets/field.ts';
import { setValue } from '../widgets/index.ts';
import { setNativeSelect } from '../widgets/native-select.ts';
import { setChecked } from '../widgets/toggle.ts';
import type { ActionKind } from './kind.ts';
import { announceTyping, concealedFor } from './secret.ts';

export const fill: ActionKind = {
  name: 'fill',
  help: "Replace a field's value: text, a number, a date (as 2031-03-14), an editor's content, a grid cell",
  operands: ['TARGET', 'TEXT'],
  switches: { submit: 'then press Enter in the field' },
  takesSecret: true,
  takesSeveral: true,
  plan: ({ on, value: given, secret, switches: { submit } }) => ({
    async resolve(actor) {
      const shown = await Field.of(actor, await actor.locate(on));
      const value = secret?.currentCode?.() ?? given;
      const field = secret ? await concealedFor(shown, value, secret) : shown;
      if (!secret) await announceTyping(field, value, 'replaces');
      const summary = `filled ${field.name}${secret ? ` with the secret ${secret.name}` : ''}`;
      return {
        summary,
        found: field.found,
        use: submit ? 'enter' : 'edit',
        entry: await field.entryOf(field.traits.password || secret ? 'secret' : 'text', value),
        progress: field.progress,
        async send() {
          await setValue(field, 'fill', [value]).finally(() => keepMoves(field, on, secret !== undefined));
          if (!secret) noteGiven(field, value);
          return submit ? submitIfFilled(field, summary) : undefined;
        },
      };
    },
  }),
};

/** They stand even if the input is cut short, as by the page that a choice leads to. */
function keepMoves({ actor, moves, traits }: Field, { source }: Target, isSecret = false): void {
  const meaning = actor.page.meanings?.[source];
  // A secret in the widget's own form, or in parts, would not be known for one.
  const tellsSecret = (isSecret || traits.secret) && moves.list?.some((move) => move.value && move.do !== 'press');
  if (tellsSecret) moves.giveUp('its widget takes a secret in a form of its own');
  if (meaning) meaning.moves = moves.list;
}

/** Records the value on the read-back, so that if the page rejects it, no later check demands a record with it. */
function noteGiven({ progress: { readBack }, traits }: Field, value: string): void {
  if (readBack && !traits.secret) readBack.value = shorten(value, 200);
}

/** Enter will most likely clear the field, so it is read back first, and that reading stands. */
async function submitIfFilled(field: Field, summary: string): Promise<ActionResult> {
  const { actor, progress } = field;
  await actor.settle();
  const { readBack } = progress;
  const reading = await readBack
    ?.read(actor.page)
    .catch((error) => (hasCode(error, 'lost') ? undefined : Promise.reject(error)));
  if (!readBack || !reading?.holds) {
    actor.notes.add('Enter was not pressed');
    return { stoppedShort: true };
  }
  progress.readBack = { expected: readBack.expected, value: readBack.value, read: async () => reading };
  progress.wentOn = true;
  await field.focus();
  progress.summary = `${summary} and pressed Enter`;
  await actor.keyboard.press('Enter');
  return progress;
}

export const select: ActionKind = {
  name: 'select',
  help: 'Choose by label in any dropdown, list or radio group. Several values become the whole selection; "A > B" cascades',
  operands: ['TARGET', 'VALUE…'],
  unlisted: ['force', 'byIndex'],
  plan({ on, values, switches }) {
    if (values.length > 200) throw new SurefootError('usage', 'select takes at most 200 values');
    const distinct = [...new Set(values)];
    return {
      async resolve(actor) {
        const field = await Field.of(actor, await actor.locate(on));
        return {
          summary: `selected ${quoteAll(values)} in ${field.name}`,
          found: field.found,
          choices: values,
          entry: await field.entryOf('choice', values.join(', ')),
          progress: field.progress,
          async send() {
            await (switches.force || switches.byIndex
              ? setNativeSelect(field, distinct, switches)
              : setValue(field, 'select', distinct).finally(() => keepMoves(field, on)));
            if (distinct.length === 1) noteGiven(field, distinct[0] as string);
          },
        };
      },
    };
  },
};

function toggle(name: 'check' | 'uncheck'): ActionKind {
  return {
    name,
    help: name === 'check' ? 'Turn on a checkbox, switch or radio button' : 'Turn off a checkbox or switch',
    operands: ['TARGET'],
    takesSeveral: true,
    unlisted: ['force'],
    plan: ({ on, switches: { force } }) => ({
      async resolve(actor) {
        const field = await Field.of(actor, await actor.locate(on));
        return {
          summary: `${name}ed ${field.name}`,
          found: field.found,
          use: 'press',
          entry: await field.entryOf('toggle', `${name}ed`),
          progress: field.progress,
          send: () => setChecked(field, name === 'check', force),
        };
      },
    }),
  };
}

export const check = toggle('check');
export const uncheck = toggle('uncheck');
