// A person's stand-in signs in to Django's admin and adds a plant. A batch runs from that recording, unedited.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { django } from '../../fixtures/apps/django/app.js';
import { startApp } from '../../fixtures/apps/start.js';
import { useStage } from '../workflows/stage.js';

const stage = useStage();

test('a batch runs from a recording, and signs in by itself', { timeout: 300_000 }, async () => {
  const { cli, person } = stage;
  const app = await startApp(django);
  onTestFinished(() => app.close());

  const recording = await stage.startRecording('add', `${app.origin}/admin/`, '--json');
  await person.fill('#id_username', 'demo');
  await person.press('Tab', ...'practice-only', 'Enter');
  await person.click('#content .model-plant .addlink');
  await person.fill('#id_name', 'Sample_fern');
  await person.press('Tab', ...'S-100');
  await person.click('label', 'In stock');
  await person.click('option', 'Spring');
  await person.click('option', 'Summer', { held: 'Control' });
  await person.click('#calendarlink0');
  await person.click('#calendarin0 a', '17');
  await person.click('[name=_save]');
  await person.sees(django.refusal);
  await person.fill('#id_name', 'Sample fern');
  await person.click('[name=_save]');
  await person.sees('was added successfully');
  await cli.must('workflow', 'finish');

  const { exit, stdout, text } = await recording.reply;
  expect(exit, text).toBe(0);
  expect(text).not.toContain('practice-only');
  const { workflow, warnings } = JSON.parse(stdout);
  expect(warnings.join()).not.toMatch(/writes|refused|left out/);
  expect(workflow.steps.map((step) => step.do).join(' ')).toBe('open click fill fill check select fill click');
  expect(workflow.steps.at(-1).sample).toMatchObject({ method: 'POST', status: 302, proof: 'stored' });

  await cli.must('stop');
  await cli.pipe('practice-only', 'secret', 'set', 'password', app.origin);
  const rows = ['Name,Code,In stock,Seasons,Sown on', 'Rose,K-1,no,Winter,2026-05-04', 'Yew,K-2,yes,"Summer, Autumn",'];
  writeFileSync(join(cli.folder, 'plants.csv'), rows.join('\n'));
  // This is a new browser, which is not signed in.
  expect((await cli.must('batch', 'add', 'plants.csv', '--yes')).text).toContain('2 verified');
  expect(app.plants().slice(3)).toEqual([
    expect.objectContaining({ name: 'Sample fern', code: 'S-100', seasons: ['Spring', 'Summer'] }),
    { name: 'Rose', code: 'K-1', inStock: false, seasons: ['Winter'], sownOn: '2026-05-04' },
    { name: 'Yew', code: 'K-2', inStock: true, seasons: ['Summer', 'Autumn'], sownOn: null },
  ]);
});
