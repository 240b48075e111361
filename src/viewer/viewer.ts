// The script of the live view's page. Its markup is in hosts/node/view/page.ts.
import type { Verdict } from '../contracts/verdicts.ts';
import type { FromViewer, ToViewer, ViewState } from '../contracts/view.ts';
import { forwardInput } from './input.ts';

const STATUS: Record<ViewState['control'], string> = {
  agent: 'The agent has the browser. You are only watching.',
  you: 'You have the browser, and the agent waits. Click and type in the page below.',
  other: 'Somebody has taken over in another window.',
};
const TONES: Record<Verdict, string> = {
  verified: 'good',
  changed: 'plain',
  'no-change': 'plain',
  unmet: 'bad',
  blocked: 'doubt',
  unknown: 'doubt',
};

const part = <Kind extends HTMLElement>(id: string) => document.getElementById(id) as Kind;
const element = (tag: string, className: string, textContent: string) =>
  Object.assign(document.createElement(tag), { className, textContent });

const picture = part<HTMLImageElement>('screen');
const answer = part<HTMLInputElement>('answer');
const socket = new WebSocket(`ws://${location.host}/`, /^#([\w-]+)$/.exec(location.hash)?.[1] ?? 'none');
let hasControl = false;

const tell = (message: FromViewer) => socket.send(JSON.stringify(message));

function show({ url, control, dialog, verdicts }: ViewState): void {
  hasControl = control === 'you';
  part('status').textContent = STATUS[control];
  Object.assign(part('switch'), { hidden: false, textContent: hasControl ? 'Hand back' : 'Take over' });
  part('browser').classList.toggle('yours', hasControl);
  part('address').textContent = url || 'No page is open.';
  Object.assign(part('dialog'), { hidden: !dialog, inert: !hasControl });
  part('question').textContent = dialog?.message || 'Leave this page?';
  answer.hidden = dialog?.type !== 'prompt';
  part('none').hidden = verdicts.length > 0;
  part('verdicts').replaceChildren(...verdicts.map(rowOf));
}

function rowOf({ verdict, summary, time }: ViewState['verdicts'][number]): HTMLElement {
  const row = document.createElement('li');
  const when = element('time', 'faint', new Date(time).toLocaleTimeString());
  row.append(element('span', `badge ${TONES[verdict]}`, verdict), when, element('p', '', summary));
  return row;
}

socket.addEventListener('message', ({ data }) => {
  const message: ToViewer = JSON.parse(data);
  if (message.kind === 'state') show(message.state);
  else Object.assign(picture, { hidden: false, src: `data:image/jpeg;base64,${message.jpeg}` });
});
socket.addEventListener('close', () => {
  hasControl = false;
  part('status').textContent =
    'The session has ended, or this address is not whole. Run “surefoot view” for a new one.';
  part('switch').hidden = part('dialog').hidden = true;
  part('browser').classList.remove('yours');
});
part('switch').addEventListener('click', () => {
  tell({ kind: hasControl ? 'hand-back' : 'take-over' });
  if (!hasControl) part('keys').focus({ preventScroll: true });
});
part('dismiss').addEventListener('click', () => tell({ kind: 'dialog', accept: false, text: '' }));
part('dialog').addEventListener('submit', (event) => {
  event.preventDefault();
  tell({ kind: 'dialog', accept: true, text: answer.value });
  answer.value = '';
});
forwardInput(picture, part('keys'), (input) => {
  if (hasControl) tell(input);
  return hasControl;
});
