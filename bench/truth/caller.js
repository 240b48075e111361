// The script that stands in for a model. It asks what a tool can do, and never which tool it is.
import { setTimeout as sleep } from 'node:timers/promises';
import { controlIn, linesOf, named, says } from './lines.js';

/** No model answers sooner. Without it a peer would click into animations, and see rows that are about to go. */
const THINKING_MS = 1000;
const LOOKS = 6;
const MAX_ARROW_KEYS = 20;
const MAY_HAVE_TAKEN_EFFECT = /^unknown:|a repeat would be a second one/m;

/** What a tool reported, or what its snapshot showed. */
class Failure extends Error {}

/** A mask or a currency may add signs. */
const bare = (text = '') => text.replace(/[^\p{L}\d]/gu, '');

function callerOf(tool) {
  let seen;

  function send(name, ...operands) {
    seen = undefined;
    return tool[name](...operands);
  }

  async function step(name, ...operands) {
    const { ok, text } = await send(name, ...operands);
    if (!ok) throw new Failure(text);
    return text;
  }

  async function look() {
    seen ??= linesOf(await step('snapshot', { whole: true, verbose: true }));
    return seen;
  }

  async function think() {
    seen = undefined;
    await sleep(THINKING_MS);
  }

  async function lookFor(what, find, between = think) {
    for (let looks = 0; looks < LOOKS; looks++) {
      const found = await find(await look());
      if (found) return found;
      await between();
    }
    throw new Failure(`the snapshot does not show ${what}`);
  }

  const find = (target) =>
    lookFor(
      `${target.role} "${target.name}"`,
      (lines) => controlIn(lines, target),
      () => (tool.scroll ? step('scroll') : think()),
    );

  const readBack = (field, holds) =>
    lookFor(`"${field.name}" as ${field.value}`, (lines) => {
      const control = controlIn(lines, field);
      return control && holds(control, lines);
    });

  async function sliderValue(field) {
    const { ref, value } = await find(field);
    return Number(value ?? (await step('attribute', ref, 'aria-valuenow')));
  }

  /** For each kind of field: the step of a tool that reads back by itself, and the way of one that does not. */
  const KINDS = {
    text: {
      step: 'fill',
      async byHand(ref, field) {
        const holds = ({ value }) => bare(value) === bare(field.value);
        const { ok } = await send('fill', ref, field.value);
        if (!ok || !holds(await find(field))) {
          await step('click', (await find(field)).ref);
          await step('press', 'Control+a');
          await step('type', (await find(field)).ref, field.value);
        }
        if (field.isAlone) await step('press', 'Tab').then(think);
        await readBack(field, holds);
      },
    },

    select: {
      step: 'select',
      async byHand(ref, field) {
        await step('select', ref, field.value);
        await readBack(field, (control, lines) => control.value === field.value || isSelected(lines, field.value));
      },
    },

    dropdown: {
      step: 'select',
      async byHand(ref, field) {
        await step('click', ref).then(think);
        if (!(await look()).some(({ role }) => role === 'option')) await step('type', ref, field.value);
        const option = await lookFor(`option "${field.value}"`, (lines) => named(lines, 'option', field.value));
        await step('click', option.ref).then(think);
        // Some show the choice inside the control, and some just before it.
        const around = (lines, at) => lines.slice(Math.max(0, at - 4), at + 2);
        await readBack(
          field,
          (control, lines) =>
            !control.expanded && around(lines, lines.indexOf(control)).some((line) => says(line, field.value)),
        );
      },
    },

    tick: {
      step: 'check',
      async byHand(ref, field) {
        await step(tool.check ? 'check' : 'click', ref);
        await readBack(field, ({ checked }) => checked);
      },
    },

    slider: {
      step: 'fill',
      async byHand(ref, field) {
        await step('click', ref);
        for (let keys = 0; keys < MAX_ARROW_KEYS; keys++) {
          const distance = Number(field.value) - (await sliderValue(field));
          if (distance === 0) return;
          await step('press', distance > 0 ? 'ArrowRight' : 'ArrowLeft');
        }
        throw new Failure(`the slider does not come to ${field.value}`);
      },
    },
  };

  async function set(field) {
    const [{ ref }, kind] = [await find(field), KINDS[field.kind]];
    await (tool.readsBack ? step(kind.step, ref, field.value) : kind.byHand(ref, field));
  }

  /** A tool either takes the expectation with its click, or waits for it afterwards. The baseline does neither. */
  async function submit({ button, expect }) {
    await step('click', (await find({ role: 'button', name: button })).ref, expect);
    await think();
    if (tool.waitFor) for (const text of expect) await step('waitFor', text);
  }

  return { open: (url) => step('open', url), set, submit };
}

const isSelected = (lines, name) => lines.some((line) => line.role === 'option' && line.name === name && line.selected);

/** The report is `success`, `failure` or `doubt`. */
export async function tryOnce(tool, origin, { path, fields, submit }) {
  const caller = callerOf(tool);
  try {
    await caller.open(origin + path);
    for (const field of fields) await caller.set(field);
    if (submit) await caller.submit(submit);
    return { report: 'success' };
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return { report: MAY_HAVE_TAKEN_EFFECT.test(error.message) ? 'doubt' : 'failure', why: error.message };
  }
}

/** The retry rule: after a failure, once more from the start, unless the reply says that it may have taken effect. */
export async function perform(tool, origin, task) {
  const first = await tryOnce(tool, origin, task);
  return first.report === 'failure' ? tryOnce(tool, origin, task) : first;
}
