import { test } from 'vitest';
import { namePage } from '../batch/support.js';
import { flowsIn } from '../extension/flows.js';
import { acts, addsCustomer, PAYMENT, usePanel } from '../extension/support.js';
import { shoot } from './shoot.js';

const rig = usePanel();
const flows = flowsIn(rig);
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
  await panel.sees('The site saved this.');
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
  await panel.must('click', 'text=Add Ada Quill', '--expect-text', 'Fill in “Name”');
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
  await panel.sees('Act on the page');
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
  await panel.sees('Check on the site before you try again');
  await shoot(panel, 'chat-caught');

  await panel.press('New chat');
  await rig.ask('Sum up this page', () => Promise.reject(new Error('no such model')));
  await panel.must('wait', 'role=button[name="Retry"]');
  await shoot(panel, 'chat-model-error');

  await panel.press('New chat');
  await panel.store('config', { model: 'anthropic/any' });
  await rig.ask('Sum up this page');
  await panel.must('wait', 'role=alert');
  await shoot(panel, 'chat-error');
});

test('a dry run with a file, its tab, another try, and the workflows by name', async () => {
  const { panel } = rig;
  for (const name of ['add-customer', 'add-supplier']) await flows.import(name, namePage(rig.site));
  await tab('Chat');
  await rig.extension.visit(`${rig.site.origin}/customers`);
  await panel.must('click', 'xpath=//label[.="Dry run"]');
  await flows.pick('contract 2027.pdf', 'x');
  await rig.finish('Add Ada Quill', addsCustomer('Ada Quill', 'quill@example.test'));
  await shoot(panel, 'chat-dry-run', { height: 900 });

  await panel.must('click', 'xpath=//label[.="Dry run"]');
  await panel.press('Remove contract 2027.pdf');
  await rig.finish('Do it', addsCustomer('Ada Quill', 'quill@example.test'));
  await rig.extension.visit(rig.site.page('<title>News</title>'));
  await panel.press('Edit');
  await shoot(panel, 'chat-editing');
  await panel.press('Send', '--expect-text', 'already saved something');
  await shoot(panel, 'chat-twice');
  await panel.press('Cancel');
  await panel.press('Stop editing');
  await panel.must('fill', 'label=Task', '/add', '--expect-text', 'add-supplier');
  await shoot(panel, 'chat-workflows');
});
