// A workflow that names another for signing in.
import { expect, test } from 'vitest';
import { redirect } from '../support/server.js';
import { useFlows } from './flows.js';
import { learnToAdd, startShop } from './shop.js';

const flows = useFlows();
const { must } = flows;

const LOGIN =
  '<form method="post"><label>Password <input type="password" name="password"></label><button>Sign in</button></form>';

/** The shop asks for a password while `shop.isOut(request)`. */
async function shopWithSignIn(password) {
  const shop = await startShop();
  const storePassword = (value) =>
    flows.write('secrets.json', { secrets: { password: { value, origins: [shop.origin] } } });
  shop.isOut = () => false;
  shop.first = ({ method, path, body, response }) => {
    if (path !== '/login') return shop.isOut({ method }) && redirect(response, '/login');
    if (method === 'GET') return LOGIN;
    if (body !== 'password=open-sesame') return `<p role="alert">Wrong password</p>${LOGIN}`;
    shop.isOut = () => false;
    return redirect(response, '/plants');
  };
  storePassword('open-sesame');
  await must('open', `${shop.origin}/login`);
  await must('fill', 'label=Password', '--secret', 'password');
  await must('click', 'button', '--expect-text', 'Number');
  await must('workflow', 'save', 'login');
  await learnToAdd(flows, shop);
  await must('workflow', 'save', 'flow', '--sign-in', 'login', '--yes');
  storePassword(password);
  shop.tries = () => shop.writes().filter(({ path }) => path === '/login').length - 1;
  return shop;
}

test.each([
  ['before the row', () => true],
  ['as the row is saved', ({ method }) => method === 'POST'],
])('signed out %s, it signs in and stores the row once', async (_, isOut) => {
  const shop = await shopWithSignIn('open-sesame');
  shop.isOut = isOut;
  const { status, pause, evidence } = await flows.attempt({ name: 'Moss' });
  expect([status, pause, evidence.at(-1)]).toEqual(['verified', undefined, 'signed in again with login']);
  expect([shop.names(), shop.tries()]).toEqual([['Sample fern', 'Moss'], 1]);
});

test('a wrong password is tried once, and pauses the batch', async () => {
  const shop = await shopWithSignIn('out-of-date');
  shop.isOut = () => true;
  const { status, pause, evidence } = await flows.attempt({ name: 'Moss' });
  expect([status, pause, shop.tries()]).toEqual(['unsent', 'the site asks to sign in', 1]);
  expect(evidence.join()).toContain('Wrong password');
});

test('a workflow that needs a value cannot be the one to sign in', async () => {
  await learnToAdd(flows, await startShop());
  expect((await flows.trySave({}, '--sign-in', 'flow')).text).toContain('cannot sign in with nobody there');
});
