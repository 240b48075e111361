// A person's stand-in does a task, and the workflow that was recorded is run. The truth is the server's.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test } from 'vitest';
import { PATIENT, until } from '../support/cli.js';
import { personAt } from '../support/person.js';
import { linesOf, samplesOf, useStage } from './stage.js';

const stage = useStage();
const { cli } = stage;

const customers = () =>
  stage.site.records.customers.slice(3).map(({ name, email, plan, creditLimit }) => [name, email, plan, creditLimit]);
const posted = (path) => stage.site.requests.filter((each) => each.method === 'POST' && each.path === path);
const stored = (name) => JSON.parse(readFileSync(join(cli.home, 'workflows', `${name}.json`), 'utf8'));

async function addCustomer(person) {
  await person.fill('#new-name', 'Nora Quist');
  await person.fill('#new-email', 'nora@example.test');
  await person.click('button', 'Save');
  await person.sees('nora@example.test');
}

describe('from the command line', () => {
  afterEach(() => cli.must('stop'));

  test('a batch runs from a recording with typos, stray clicks and a refused first try', async () => {
    const { person, site } = stage;
    const recording = await stage.startRecording('add', `${site.origin}/customers`);
    await person.click('#new-heading');
    await person.click('label', 'Name');
    await person.type('Nora Qvi');
    await person.press('Backspace', 'Backspace', ...'uist', 'Tab');
    await person.type('nora');
    await person.press('Tab', 'Tab', 'ArrowDown', 'Tab');
    await person.paste('5000');
    await person.press('Enter');
    await person.waitFor("document.querySelector('#new-email-error').textContent");
    await person.fill('#new-email', 'nora@example.test');
    await person.press('Enter');
    await person.sees('$5,000.00');
    await person.click('#new-heading');
    recording.child.kill('SIGINT');

    const { exit, text } = await recording.reply;
    expect(exit, text).toBe(0);
    expect(text).not.toMatch(/^! /m);
    const workflow = stored('add');
    expect(linesOf({ workflow })).toEqual([
      'fill label="Name" {{name}}',
      'fill label="Email" {{email}}',
      'select label="Plan" {{plan}}',
      'fill label="Credit limit" {{credit_limit}}',
      'press label="Email" Enter',
    ]);
    expect(workflow.steps.at(-1)).toMatchObject({
      expect: { text: ['{{name}}', '{{email}}'] },
      sample: { method: 'POST', to: '/api/customers', status: 201, proof: 'stored' },
    });

    const rows = [
      ['Omar Reyes', 'omar@example.test', 'Enterprise', 12500.5],
      ['Pia Sand', 'pia@example.test', 'Starter', 40],
    ];
    writeFileSync(join(cli.folder, 'rows.csv'), ['Name,Email,Plan,Credit limit', ...rows].join('\n'));
    expect((await cli.must('batch', 'add', 'rows.csv', '--yes')).text).toContain('2 verified');
    expect(customers()).toEqual([['Nora Quist', 'nora@example.test', 'Team', 5000], ...rows]);
  });

  test.each([
    ['`workflow finish`', () => cli.must('workflow', 'finish')],
    ['`stop`', () => cli.must('stop')],
    ['closing the tab', () => stage.closeTab(stage.tab)],
  ])('%s saves it', async (_, end) => {
    const recording = await stage.startRecording('add', `${stage.site.origin}/customers`);
    // The browser would end with its last tab.
    await stage.person.send('Target.createTarget', { url: 'about:blank', background: true });
    await addCustomer(stage.person);
    await end();
    const { exit, text } = await recording.reply;
    expect(exit, text).toBe(0);
    expect(stored('add').steps.at(-1)).toMatchObject({ on: 'role=button[name="Save"]', sample: { status: 201 } });
  });

  test.runIf(process.platform === 'linux')('with no display, it says where else to record', async () => {
    const before = { ...cli.env };
    Object.assign(cli.env, { DISPLAY: '', WAYLAND_DISPLAY: '' });
    const { exit, text } = await cli.run('workflow', 'record', 'add', '--session', 'dark', ...PATIENT);
    Object.assign(cli.env, { DISPLAY: before.DISPLAY, WAYLAND_DISPLAY: before.WAYLAND_DISPLAY });
    await cli.run('stop', '--session', 'dark', ...PATIENT);
    expect([exit, text]).toEqual([1, expect.stringMatching(/no display.*\n.*--extension or --cdp/)]);
  });
});

test('native fields of each kind become parameters, and a password becomes a secret', async () => {
  const password = 'tr0ub4dor&3';
  for (const file of ['first.txt', 'second.txt']) writeFileSync(join(cli.folder, file), file);
  const saved = await stage.record('/application', async (person) => {
    await person.fill('#fullName', 'Nora Quist');
    await person.fill('#email', 'nora@example.test');
    await person.click('label', 'Message');
    await person.press('ArrowDown');
    await person.fill('#company', 'Nora Quist');
    await person.click('label', 'Date founded');
    await person.type('03142019');
    await person.fill('#employees', '7');
    await person.click('option', 'Asia');
    await person.click('option', 'Europe', { held: 'Control' });
    await person.fill('#portalPassword', password);
    await person.choosing(() => person.click('#attachment'), [join(cli.folder, 'first.txt')]);
    await person.fill('#notes', 'One');
    await person.press('Enter', ...'Two', 'Tab', ' ');
    await person.click('label', 'I accept the terms');
    await person.click('button', 'Submit application');
    await person.waitFor("!document.querySelector('#fullName') && document.readyState === 'complete'");
  });
  expect(samplesOf(saved)).toEqual({
    full_name: 'Nora Quist',
    email: 'nora@example.test',
    contact_by: 'Call',
    company_name: 'Nora Quist',
    date_founded: '2019-03-14',
    employees: '7',
    regions: '["Asia","Europe"]',
    supporting_document: 'first.txt',
    notes: 'One\nTwo',
    send_me_the_newsletter: 'yes',
    i_accept_the_terms: 'yes',
  });
  expect(saved.warnings.join()).toContain(`secret set password ${stage.site.origin}`);
  const log = await stage.must('network', '--json');
  const files = readdirSync(cli.home, { recursive: true, withFileTypes: true }).filter((each) => each.isFile());
  const texts = files.map((each) => readFileSync(join(each.parentPath, each.name), 'utf8'));
  expect([JSON.stringify(saved), log.text, ...texts].join()).not.toContain('tr0ub4dor');

  await cli.pipe('an0ther-secret', 'secret', 'set', 'password', stage.site.origin);
  await stage.replay({
    full_name: 'Omar Reyes',
    email: 'omar@example.test',
    contact_by: 'Letter',
    company_name: 'Reyes Ltd',
    date_founded: '2001-02-03',
    employees: '120',
    regions: 'Africa',
    supporting_document: 'second.txt',
    notes: 'None',
    send_me_the_newsletter: 'no',
    i_accept_the_terms: 'yes',
  });
  const application = stage.site.records.applications[1];
  expect(application).toMatchObject({
    fullName: 'Omar Reyes',
    company: 'Reyes Ltd',
    contactBy: 'Letter',
    founded: '2001-02-03',
  });
  expect(JSON.stringify(application)).toMatch(/Africa.*second\.txt/);
  expect(posted('/application')[1].body).toContain('an0ther-secret');
  expect(posted('/application')[1].body).not.toContain('name="newsletter"');
});

test('a search picks the record to change, and an address typed by hand is opened', async () => {
  const [first, second] = stage.site.records.customers;
  const saved = await stage.record('/', async (person) => {
    await person.goTo(`${stage.site.origin}/order`);
    await person.sees('Step 1');
    await person.goTo(`${stage.site.origin}/customers`);
    await person.sees(first.email);
    await person.fill('#search', first.email);
    await person.waitFor("document.querySelectorAll('#rows tr').length === 1");
    await person.click('#rows button', 'Edit');
    await person.fill('#edit-company', 'Quist & Daughters');
    await person.click('button', 'Save changes');
    await person.sees('Quist & Daughters');
  });
  expect(saved.workflow.steps[0].value).toBe(`${stage.site.origin}/customers`);
  await stage.replay({ search: second.email, company: 'Reyes Ltd' });
  expect(stage.site.records.customers.slice(0, 2).map(({ company }) => company)).toEqual([
    'Quist & Daughters',
    'Reyes Ltd',
  ]);
});

test('a sign-in is saved apart, and runs when the site asks', async () => {
  const form = stage.site.page(
    '<form method=post action=/lab/note><label>Note <input name=note></label><button>Save</button></form>',
  );
  const saved = await stage.record('/account', async (person) => {
    await person.fill('#email', 'demo@example.test');
    await person.fill('#password', 'wrong one');
    await person.press('Enter');
    await person.waitFor("document.querySelector('.error')?.textContent");
    await person.fill('#password', 'practice');
    await person.click('button', 'Sign in');
    await person.waitFor("location.pathname === '/account' && document.readyState === 'complete'");
    await person.goTo(form);
    await person.fill('[name=note]', 'A note');
    await person.press('Enter');
    await person.waitFor("location.pathname === '/lab/note'");
  });
  expect(saved.workflow).toMatchObject({ signIn: 'flow-sign-in', parameters: { note: {} } });
  expect(linesOf(saved)).toEqual(['fill label="Note" {{note}}', 'press label="Note" Enter']);
  expect(linesOf(saved.signIn)).toEqual([
    'fill label="Email" demo@example.test',
    'fill label="Password" password',
    'click role=button[name="Sign in"]',
  ]);
});

test('hand-made controls, shadow roots, dialogs and a popup', async () => {
  const saved = await stage.record('/controls', async (person) => {
    await person.click('[role=switch]');
    await person.click('[role=combobox]');
    await person.click('[role=option]', 'Urgent');
    await person.fill('input', 'Nono');
    // The second field is in a closed root.
    await person.press('Tab', 'Enter', 'Tab', ...'D-417', 'Tab', ' ');
    await person.answering(() => person.click('#prompt'), { accept: true, promptText: 'Apollo' });
    await person.sees('Apollo');
    await person.click('#popup');
    const popup = await personAt(
      await until('the popup opens', async () => (await stage.chrome.tabs()).find(({ url }) => url.endsWith('/popup'))),
    );
    await popup.click('button');
    await until('the popup closes', async () => (await stage.chrome.tabs()).length === 1);
    await person.click('#billing-tab');
  });
  await stage.replay({
    email_alerts: 'no',
    priority: 'Low',
    nickname: 'Om',
    desk_number: 'B-2',
    new_project_name: 'Gemini',
  });
  expect(linesOf(saved)).toEqual([
    'check role=switch[name="Email alerts"] {{email_alerts}}',
    'select label="Priority" {{priority}}',
    'fill label="Nickname" {{nickname}}',
    'click role=button[name="Set nickname"]',
    'fill label="Desk number" {{desk_number}}',
    'click role=button[name="Set desk"]',
    'click role=button[name="Rename project"]',
    'dialog accept {{new_project_name}}',
    'click role=button[name="Open help window"]',
    'click role=button[name="Close window"]',
    'click role=tab[name="Billing"]',
  ]);
  const shown =
    "['[role=combobox]', '[role=tab][aria-selected=true]'].map((css) => document.querySelector(css).innerText)";
  expect(await stage.person.evaluate(shown)).toEqual(['Low', 'Billing']);
});

test('a field that is filled during a press comes before it', async () => {
  const page = stage.site.page(`<form method=post action=/lab/note><input name=note aria-label=Note>
    <button onmousedown="return false">Save</button></form>`);
  const saved = await stage.record(page, async (person) => {
    await person.click('input');
    const mouse = { ...(await person.spotOf('button')), button: 'left', clickCount: 1 };
    await person.send('Input.dispatchMouseEvent', { type: 'mousePressed', ...mouse });
    await person.paste('Remembered');
    await person.send('Input.dispatchMouseEvent', { type: 'mouseReleased', ...mouse });
    await person.waitFor("location.pathname === '/lab/note'");
  });
  expect(linesOf(saved)).toEqual(['fill label="Note" {{note}}', 'click role=button[name="Save"]']);
  expect(saved.workflow.steps.at(-1).sample).toMatchObject({ method: 'POST', to: '/lab/note' });
});

test('a button or a dialog beside a field is no part of it', async () => {
  const page = stage.site.page(`
    <p><select aria-label=Status><option>Open<option>Done</select> <button onclick="editor.showModal()">New</button></p>
    <dialog id=editor>
      <p><input id=task aria-label=Task></p>
      <p><input id=due aria-label=Due onblur="value = value.replace(/^\\d\\b/, '0$&')"> <button id=add>Add</button></p>
    </dialog>
    <ul id=list></ul>
    <script>
      add.onclick = async () => {
        await fetch('/lab/tasks', { method: 'POST', body: task.value + ' ' + due.value });
        editor.close();
        list.append(Object.assign(document.createElement('li'), { textContent: task.value }));
      };
    </script>`);
  const saved = await stage.record(page, async (person) => {
    await person.click('button', 'New');
    await person.fill('#task', 'Water the ferns');
    await person.fill('#due', '3/14/2031');
    await person.click('#add');
    await person.sees('Water the ferns');
  });
  expect(linesOf(saved)).toEqual([
    'click role=button[name="New"]',
    'fill label="Task" {{task}}',
    'fill label="Due" {{due|M/d/yyyy}}',
    'click role=button[name="Add"]',
  ]);
  expect(saved.workflow.steps.at(-1)).toMatchObject({ expect: { text: '{{task}}' }, sample: { to: '/lab/tasks' } });
});

test('the page that a write leads to is waited for, however slowly it comes', async () => {
  const result = stage.site.page(
    '<script src="/lab/slow?delay=4000&type=text/javascript"></script><ul><li>Nora Quist</ul>',
  );
  const action = `/lab/people?status=303&location=${encodeURIComponent(result)}`;
  const page = stage.site.page(`<form method=post action="${action}"><input name=name aria-label=Name></form>`);
  const saved = await stage.record(page, async (person) => {
    await person.fill('input', 'Nora Quist');
    await person.press('Enter');
    await until('it is sent', () => posted('/lab/people').length > 0);
  });
  expect(saved.workflow.steps.at(-1)).toMatchObject({ expect: { text: '{{name}}' }, sample: { proof: 'stored' } });
});

test('a form in a frame of another site', async () => {
  const form = stage.site.page(`<form method=post action=/lab/parcel>
    <input name=parcel aria-label=Parcel></form>
    <script>onload = () => requestAnimationFrame(() => parent.postMessage('drawn', '*'))</script>`);
  const page = stage.site.page(`<script>onmessage = () => (window.isDrawn = true)</script><input aria-label=Parcel>
    <iframe title=Courier src="${form.replace(stage.site.origin, stage.site.otherOrigin)}"></iframe>`);
  const saved = await stage.record(page, async (person) => {
    await person.waitFor('window.isDrawn');
    await person.click('input');
    await person.press('Tab');
    await person.waitFor("document.activeElement.localName === 'iframe'");
    await person.press(...'PX-100', 'Enter');
    await until('it is sent', () => posted('/lab/parcel').length > 0);
  });
  expect(saved.workflow.sites).toEqual([stage.site.otherOrigin]);
  await stage.replay({ parcel: 'PX-200' });
  expect(posted('/lab/parcel').map(({ body }) => body)).toEqual(['parcel=PX-100', 'parcel=PX-200']);
});

test("what a page's script does is no step, though the browser calls some of it trusted", async () => {
  const page = stage.site.page(`
    <label>Amount <input id=amount></label><label><input type=checkbox id=box> Donate</label>
    <button id=other onclick="fetch('/lab/other', { method: 'POST' })">Other</button>
    <button id=go>Go</button><p id=told></p>
    <script>
      go.onclick = () => {
        other.click();
        box.click();
        amount.focus();
        document.execCommand('insertText', false, '999');
        for (const event of [new PointerEvent('pointerdown'), new KeyboardEvent('keydown', { key: 'Enter' }), new Event('input')])
          amount.dispatchEvent(event);
        told.textContent = 'The reporter is ' + typeof surefootReport;
        setTimeout(() => (location.href = '?moved'), 100);
      };
    </script>`);
  const saved = await stage.record(page, async (person) => {
    await person.click('#go');
    await person.waitFor("location.search === '?moved' && document.readyState === 'complete'");
    await person.click('#go');
    await until('it has run again', () => posted('/lab/other').length === 2);
  });
  expect(linesOf(saved)).toEqual(['click role=button[name="Go"]', 'click role=button[name="Go"]']);
});

test('nothing else acts meanwhile, nothing is saved over, and an empty recording is not saved', async () => {
  const start = (more) => stage.run('call', 'workflow_record', JSON.stringify({ name: 'flow', ...more }), ...PATIENT);
  expect((await stage.run('workflow', 'finish')).text).toContain('nothing is being recorded');
  expect((await start({ url: `${stage.site.origin}/customers` })).exit).toBe(0);
  expect((await start()).text).toContain('being recorded already');
  expect((await stage.run('click', 'text=Save', ...PATIENT)).text).toContain('a person is being recorded');
  expect((await stage.run('workflow', 'finish', ...PATIENT)).text).toContain('nothing was done');

  await start();
  await stage.person.fill('#new-company', 'Quist');
  expect((await stage.must('workflow', 'finish', '--discard')).text).toContain('discarded');
  await start();
  await addCustomer(stage.person);
  expect(linesOf(JSON.parse((await stage.must('workflow', 'finish', '--json')).stdout))).toHaveLength(3);
  expect((await start()).text).toContain('there is a workflow flow already');
  expect(posted('/api/customers')).toHaveLength(1);
});
