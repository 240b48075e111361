// The ways in which a task can end, each with what the panel must say of it and what the server must then hold.
import { acts, addsCustomer, configFor, PAYMENT } from './support.js';

const SAVED = { text: 'I saved it **successfully**.' };
const adds = (name, ...more) => {
  const [{ input }] = addsCustomer(name, `${name.toLowerCase()}@example.test`).calls;
  input.actions.splice(2, 0, ...more);
  // The page's own word, which is all that a careless model would wait for.
  input.actions.at(-1).expect = { text: 'Customer saved' };
  return { calls: [{ tool: 'page_act', input }] };
};
const noteForm = (address) => `<label>Note <input></label><p role="status"></p>
  <button onclick="fetch('${address}', { method: 'POST', body: document.querySelector('input').value })
    .then(() => (document.querySelector('p').textContent = 'Thank you'), () => {})">Save</button>`;
const notes = (expect) =>
  acts({ do: 'fill', on: 'label=Note', value: 'Gate code changed' }, { do: 'click', on: 'text="Save"', expect });

/** `stored` is how many customers the task adds, and `said` the label and the words of its ending. */
export const OUTCOMES = {
  saved: { replies: [adds('Ada'), SAVED], stored: 1, said: ['Saved', 'Surefoot saw it there afterwards'] },
  'false-success': {
    faults: { toastOver500: true },
    replies: [adds('Bea'), SAVED],
    said: [
      'Probably not saved',
      'The site failed while it was saving this',
      'do not go by its message',
      'Customer saved',
    ],
    answerIs: 'The task did not work, whatever the model says',
  },
  'not-kept': {
    faults: { toastWithoutWrite: true },
    replies: [adds('Cy'), SAVED],
    said: ['Probably not saved', 'does not show it when it is loaded again', 'Check on the site before you try again'],
    answerIs: 'The task did not work, whatever the model says',
  },
  refused: {
    replies: [adds('Dot', { do: 'fill', on: 'label=Email', value: 'mira@harbour.test' }), SAVED],
    said: ['Not saved', 'The site refused this', 'The site said', 'already'],
    answerIs: 'The task did not work, whatever the model says',
  },
  altered: {
    faults: { wrongValue: true },
    replies: [adds('Eve', { do: 'fill', on: 'label=Credit limit', value: '2500' }), SAVED],
    stored: 1,
    said: ['Saved wrongly', '“25”, and not “2500”', 'Do not add it again'],
    answerIs: 'The task did not work, whatever the model says',
  },
  'lost-answer': {
    faults: { dropReply: true },
    replies: [adds('Fay'), { text: 'It is there.' }],
    stored: 1,
    said: ['Saved', 'did not answer properly, but it saved this', 'Do not send it again'],
  },
  accepted: {
    page: noteForm('/lab/notes'),
    replies: [notes({ text: 'Thank you' }), SAVED],
    said: ['Probably saved', 'could not see it there afterwards'],
  },
  unanswered: {
    page: noteForm('/lab/drop'),
    replies: [notes(), SAVED],
    said: ['May be saved', 'the site did not answer', 'so that it is not saved twice'],
    answerIs: 'Nothing confirms what the model says',
  },
  'filled-only': {
    page: noteForm('/lab/notes'),
    replies: [acts({ do: 'fill', on: 'label=Note', value: 'Gate code changed' }), SAVED],
    said: ['Not confirmed', 'nothing shows that it was saved'],
    answerIs: 'Nothing confirms what the model says',
  },
  'not-found': {
    page: noteForm('/lab/notes'),
    replies: [
      { calls: [{ tool: 'page_act', input: { actions: [{ do: 'click', on: 'text=Archive' }] } }] },
      { text: 'It is archived.' },
    ],
    said: ['Not done', 'did not find “Archive”', 'Nothing was saved'],
    answerIs: 'The task did not work, whatever the model says',
  },
  declined: {
    page: PAYMENT,
    replies: [acts({ do: 'click', on: 'text=Pay now' }), { text: 'I have left it.' }],
    answer: 'Deny',
    said: ['You declined', 'this was not sent'],
  },
  'wrong-key': {
    replies: [() => Promise.reject(new Error('invalid_api_key'))],
    said: ['Not finished', 'does not accept your key', 'Open the options'],
  },
};

/** Gives the task in a new chat, and waits for its end. */
export async function meet(rig, { page, faults = {}, replies, answer }) {
  const { site, panel, extension } = rig;
  const provider = { baseUrl: rig.model.baseUrl, apiKey: 'lapsed' };
  await panel.store('config', { ...configFor(rig.model), providers: { 'openai-compatible': provider } });
  site.setFaults(faults);
  await extension.visit(page ? site.page(page) : `${site.origin}/customers?for=${site.requests.length}`);
  await panel.press('New chat');
  await rig.ask('Do it', ...replies);
  if (answer) await panel.press(answer);
  await panel.must('wait', '.ending');
  await panel.must('wait', 'role=button[name="Send"]');
}
