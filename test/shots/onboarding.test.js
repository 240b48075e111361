import { test } from 'vitest';
import { until } from '../extension/page.js';
import { usePanel } from '../extension/support.js';
import { failing, mock, streaming } from '../models/mock.js';
import { WIRES } from '../models/wire.js';
import { shoot } from './shoot.js';

const rig = usePanel({ onboarded: false });

test('onboarding', async () => {
  const { panel } = rig;
  const held = [];
  const { baseUrl } = await mock(WIRES.anthropic, [failing(401, { message: 'no' }), (response) => held.push(response)]);
  await shoot(panel, 'onboarding-welcome');
  await panel.press('Connect a model');
  await shoot(panel, 'onboarding-empty');
  await panel.must('fill', 'label=Model name', 'claude-sonnet-5-5');
  await panel.must('fill', 'label=Address', baseUrl);
  await panel.must('fill', 'label=API key', 'sk-mistyped');
  await panel.run('press', 'Enter');
  await panel.sees('does not accept this key');
  await shoot(panel, 'onboarding-error');
  await panel.truth('document.forms[0].requestSubmit()');
  await shoot(panel, 'onboarding-busy');
  streaming(WIRES.anthropic.events({ text: 'OK' }))(await until(async () => held[0], 'the request'));
  await panel.sees('Your first task');
  await shoot(panel, 'onboarding-first-task');
});
