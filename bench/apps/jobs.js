// The job in each application: add a plant, by filling the fields that its form requires.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { django } from '../../fixtures/apps/django/app.js';
import { flaskAdmin } from '../../fixtures/apps/flask-admin/app.js';
import { nicegui } from '../../fixtures/apps/nicegui/app.js';
import { pocketbase } from '../../fixtures/apps/pocketbase/app.js';
import { ROOT } from '../../test/support/cli.js';

async function signInToDjango() {
  const csrfmiddlewaretoken = /csrftoken=(\w+)/.exec(document.cookie)[1];
  const body = new URLSearchParams({ username: 'demo', password: 'practice-only', csrfmiddlewaretoken });
  await fetch('/admin/login/?next=/admin/', { method: 'POST', body });
}

async function signInToPocketBase() {
  const body = new URLSearchParams({ identity: 'demo@example.test', password: 'practice-only' });
  const answer = await fetch('/api/collections/_superusers/auth-with-password', { method: 'POST', body });
  localStorage.setItem('__pb_superuser_auth__', await answer.text());
}

/**
 * `opener` is the button that brings up the form, if the address does not. `leadsToList` says that a save ends in a
 * fresh load of the list. A `signIn` runs in the page at its `path`, since signing in is no part of the job.
 */
const EVERY_JOB = [
  {
    title: 'Django admin',
    app: django,
    signIn: { path: '/admin/login/', script: signInToDjango },
    form: '/admin/shop/plant/add/',
    fields: ['name', 'code'],
    button: 'Save',
    message: 'was added successfully',
    list: '/admin/shop/plant/',
    leadsToList: true,
  },
  {
    title: 'Flask-Admin',
    app: flaskAdmin,
    form: '/admin/plant/new/',
    fields: ['name', 'code'],
    button: 'Save',
    message: 'Record was successfully created',
    list: '/admin/plant/',
    leadsToList: true,
  },
  {
    title: 'PocketBase',
    app: pocketbase,
    signIn: { path: '/api/health', script: signInToPocketBase },
    form: '/_/#/collections?collection=plants',
    opener: 'New record',
    fields: ['name'],
    button: 'Create',
    message: 'Successfully created record',
    // An address that differs only in its fragment would load nothing.
    list: '/_/?list#/collections?collection=plants',
  },
  { title: 'NiceGUI', app: nicegui, form: '/', fields: ['name'], button: 'Save', message: 'Plant added', list: '/' },
];

export const JOBS = EVERY_JOB.filter(({ app }) => process.env.BENCH_APPS?.split(',').includes(app.name) ?? true);

/** No value is part of another, and none changes when it is encoded. */
export const plantOf = (number) => ({ name: `Walnut${100 + number}`, code: `N-${100 + number}` });

export const removePlant = (running, { app }, name) => running.sql(`delete from ${app.table} where name = ?`, name);

export function installApps() {
  const run = (...argv) => execFileSync(process.execPath, argv, { cwd: ROOT, stdio: ['ignore', 2, 2] });
  run(join('scripts', 'install-programs.js'), 'pip3');
  run(join('fixtures', 'apps', 'install.js'));
}

export async function signIn(tool, { signIn }, origin) {
  if (!signIn) return;
  await tool.open(origin + signIn.path);
  await tool.truth(`(${signIn.script})()`);
}
