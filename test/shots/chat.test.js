import { test } from 'vitest';
import { acts, addsCustomer, PAYMENT, usePanel } from '../extension/support.js';
import { shoot } from './shoot.js';

const rig = usePanel();
const tab = (name) => rig.panel.must('click', `role=tab[name="${name}"]`);
const ended = () => rig.panel.must('wait', 'role=button[name="Send"]');

test('nothing yet, a verified task, and where it is kept', async () => {
  const { panel } = rig;
  await panel.sees('What shall I do');
  await shoot(panel, 'chat-empty');
  await panel.press('Past chats', '--expect-text', 'No chats yet');
  await shoot(panel, 'history-empty');
  await tab('Runs');
  await shoot(panel, 'runs-empty');

  await tab('Chat');
  await rig.extension.visit(`${rig.site.origin}/customers`);
  const answer = 'I added **Ada Quill**. She is on the *Starter* plan.';
  await rig.ask('Add Ada Quill, quill@example.test', addsCustomer('Ada Quill', 'quill@example.test'), { text: answer });
  await panel.sees('The page shows that it worked.');
  await shoot(panel, 'chat-verified');
  await panel.must('click', '.outcome:last-child button');
  await shoot(panel, 'chat-evidence');
  await panel.press('Commands');
  await shoot(panel, 'palette');
  await panel.must('press', 'Escape');
  await panel.press('Past chats');
  await shoot(panel, 'history');
  await panel.must('click', '.entry > .icon-only');
  await shoot(panel, 'history-delete');
  await panel.press('Cancel');
  await tab('Runs');
  await shoot(panel, 'runs');
  await panel.must('click', 'text=Add Ada Quill', '--expect-text', 'Filled textbox');
  await shoot(panel, 'runs-trace');
});

test('an answer, work under way, and an approval', async () => {
  const { panel } = rig;
  await rig.extension.visit(rig.site.page(PAYMENT));
  const text =
    'The bill has **two** lines:\n\n| Item | Amount |\n| - | - |\n| Water | 71.00 |\n| Standing charge | 13.20 |\n\n- It is due on `2027-01-15`.';
  await rig.ask('What is on this bill?', { calls: [{ tool: 'page_text' }] }, { text });
  await panel.sees('Nothing was changed.');
  await shoot(panel, 'chat-answered');

  await panel.press('New chat');
  const waits = { actions: [{ do: 'click', on: 'text=Show the invoice' }], timeout: 900 };
  await rig.ask('Open the invoice', { text: 'I will open it.', calls: [{ tool: 'page_act', input: waits }] });
  await panel.sees('click text=Show the invoice');
  await shoot(panel, 'chat-busy');
  await tab('Runs');
  await shoot(panel, 'runs-busy');
  await tab('Chat');
  await panel.press('Stop', '--expect-text', 'The task was stopped.');
  await ended();
  await shoot(panel, 'chat-stopped');

  await panel.press('New chat');
  await rig.ask('Pay the water bill', acts({ do: 'click', on: 'text=Pay now', expect: { text: 'Receipt 7' } }));
  await panel.sees('Your approval is needed');
  await shoot(panel, 'chat-approval');
  await panel.press('Deny');
  await ended();
  await shoot(panel, 'chat-denied');
});

test('a fake success, a model that fails, and a task that cannot start', async () => {
  const { panel } = rig;
  rig.site.setFaults({ toastOver500: true });
  await rig.extension.visit(`${rig.site.origin}/customers`);
  await rig.ask('Add Ada Quill', addsCustomer('Ada Quill', 'quill@example.test'), { text: 'Ada is saved.' });
  await panel.sees('It may or may not have happened.');
  await shoot(panel, 'chat-caught');

  await panel.press('New chat');
  await rig.ask('Sum up this page', () => Promise.reject(new Error('no such model')));
  await panel.sees('It did not work.');
  await shoot(panel, 'chat-model-error');

  await panel.press('New chat');
  await panel.store('config', { model: 'anthropic/any' });
  await rig.ask('Sum up this page');
  await panel.must('wait', 'role=alert');
  await shoot(panel, 'chat-error');
});
