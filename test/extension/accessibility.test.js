// The main screens, in both themes. `npm run shots` checks every screen, in both languages too.
import { test } from 'vitest';
import { namePage } from '../batch/support.js';
import { expectFlawless, showAs } from './flaws.js';
import { flowsIn } from './flows.js';
import { acts, configFor, PAYMENT, usePanel } from './support.js';

const rig = usePanel({ onboarded: false });
const flows = flowsIn(rig);

async function check(name, page = rig.panel) {
  for (const theme of ['dark', 'light']) {
    await showAs(page, { language: 'en', theme });
    await expectFlawless(page, `${name}, ${theme}`);
  }
}

test('axe-core finds nothing serious in the main screens, and none is too wide for the narrowest panel', async () => {
  const { panel } = rig;
  await panel.sees('Welcome to Surefoot');
  await check('the welcome');

  await panel.store('config', configFor(rig.model));
  await rig.extension.visit(rig.site.page(PAYMENT));
  await panel.sees('What shall I do');
  await flows.pick('bill.txt', 'Water');
  await panel.sees('bill.txt');
  await rig.ask('Pay the bill', acts({ do: 'click', on: 'text=Pay now', expect: { text: 'Receipt 7' } }));
  await panel.sees('Your approval is needed');
  await check('an approval');
  await panel.prompt('Approve');
  await panel.must('wait', 'role=button[name="Retry"]');
  await check('a finished task');
  await flows.toTab('Runs');
  await panel.sees('Pay the bill');
  await check('the runs');

  await flows.import('greet', namePage(rig.site));
  await check('a workflow');
  await panel.press('Run a batch');
  await flows.pick('names.csv', 'name\nAnn\nBo\n');
  await panel.sees('Run 2 rows');
  await check('a new batch');
  await flows.toTab('Chat');
  await panel.must('fill', 'label=Task', '/', '--expect-text', 'greet');
  await check('the list of workflows');
  await panel.press('Commands', '--expect-text', 'Run the workflow greet');
  await check('the palette');

  const options = await rig.extension.openOptions();
  await options.sees('Worked on a page');
  await check('the options', options);
}, 240_000);
