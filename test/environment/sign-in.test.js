import { createHash, createHmac, createPublicKey, verify } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:https';
import { describe, expect, onTestFinished, test } from 'vitest';
import { generatorOf } from '../../src/guardrails/one-time-codes.ts';
import { coldCli } from '../cli/hooks.js';
import { PATIENT } from '../support/cli.js';
import { serve, withStatus } from '../support/server.js';
import { selfSigned } from '../support/tls.js';

describe('HTTP authentication', () => {
  const PASSWORD = 'p@ss:w+rd&Plum/47';
  async function serveStaging() {
    const sent = [];
    const site = await serve(({ path, request, response }) => {
      sent.push([request.headers.host, request.headers.authorization]);
      if (request.headers.authorization !== `Basic ${btoa(`tester:${PASSWORD}`)}`) {
        withStatus(response, 401).setHeader('WWW-Authenticate', 'Basic realm="Staging"');
        return '<button onclick="this.textContent = `Asked`">Ask for access</button>';
      }
      if (path === '/count') return { open: 7 };
      return `<button onclick="fetch('/count').then((r) => r.json()).then(({ open }) => document.body.append(open + ' open'))">Count</button>`;
    });
    return { ...site, sentTo: (origin) => sent.flatMap(([host, value]) => (origin.endsWith(host) && value) || []) };
  }

  test("from an address: the page's own requests work, and neither a reply nor another origin gets the password", async () => {
    const [site, cli] = [await serveStaging(), coldCli()];
    const at = (password) => `tester:${encodeURIComponent(password)}@${new URL(site.origin).host}`;
    expect((await cli.run('open', site.origin, ...PATIENT)).text).toContain('asks for a user name and a password');
    await cli.must('click', 'button', '--expect-text', 'Asked');
    expect((await cli.run('open', `http://${at('not-this-one')}`, ...PATIENT)).text).toContain('refused the user name');
    expect(site.sentTo(site.origin)).toHaveLength(1);

    const replies = [
      await cli.must('open', at(PASSWORD)),
      await cli.must('click', 'button', '--expect-text', '7 open'),
    ];
    replies.push(await cli.must('network'), await cli.run('open', site.otherOrigin, ...PATIENT));
    expect(replies.map(({ text }) => text).join()).not.toContain('Plum');
    expect(site.sentTo(site.otherOrigin)).toEqual([]);
  });

  test('from a secret, for its origins alone', async () => {
    const [site, cli] = [await serveStaging(), coldCli()];
    await cli.pipe(PASSWORD, 'secret', 'set', 'staging', site.origin, '--http-user', 'tester');
    await cli.must('open', site.origin, '--expect-text', 'Count');
    expect((await cli.run('open', site.otherOrigin, ...PATIENT)).text).toContain('--http-user');
    expect(site.sentTo(site.otherOrigin)).toEqual([]);
  });
});

describe('one-time codes', () => {
  // The key of RFC 6238's examples, and its base32.
  const [KEY, SEED] = ['12345678901234567890', 'gezd gnbv gy3t qojq gezd gnbv gy3t qojq'];
  function codeAt(ms) {
    const counter = Buffer.alloc(8);
    counter.writeUInt32BE(Math.floor(ms / 30_000), 4);
    const digest = createHmac('sha1', KEY).update(counter).digest();
    return String((digest.readUInt32BE(digest[19] & 15) & 0x7fffffff) % 1e6).padStart(6, '0');
  }

  test('a seed is read bare or from its address, and anything else is refused unquoted', () => {
    const address = `otpauth://totp/Shop:ada?secret=${SEED.replaceAll(' ', '')}&digits=8`;
    expect([SEED, address].map((seed) => generatorOf(seed).generate({ timestamp: 59_000 }))).toEqual([
      '287082',
      '94287082',
    ]);
    for (const wrong of ['287082', 'my password 1', `${address.replace('totp', 'hotp')}&counter=1`])
      expect(() => generatorOf(wrong)).toThrow(/^that is not the seed of time-based one-time codes$/);
  });

  test('the current code goes into a field or a row of boxes of its own origin, and no reply shows it', async () => {
    const site = await serve(({ method, path }) =>
      method === 'POST'
        ? '<h1>Welcome</h1>'
        : `<form method="post">${path === '/boxes' ? `<fieldset>${'<input name="c" maxlength="1" size="1">'.repeat(6)}</fieldset>` : '<input name="c">'}<button>Go on</button></form>`,
    );
    const cli = coldCli();
    await cli.pipe(SEED, 'secret', 'set', 'shop', site.origin, '--totp');
    for (const [path, target] of [
      ['/', 'input'],
      ['/boxes', 'fieldset'],
    ]) {
      await cli.must('open', site.origin + path);
      const before = Date.now();
      const filled = await cli.must('fill', target, '--secret', 'shop');
      const valid = [before, before + 30_000, Date.now()].map(codeAt);
      const seen = filled.text + (await cli.must('snapshot')).text;
      await cli.must('click', 'text=Go on', '--expect-text', 'Welcome');
      const code = new URLSearchParams(site.writes().at(-1).body).getAll('c').join('');
      expect(valid).toContain(code);
      expect(seen).not.toContain(code);
    }
    await cli.must('open', site.otherOrigin);
    expect((await cli.run('fill', 'input', '--secret', 'shop', ...PATIENT)).verdict).toBe('blocked');
    expect(await cli.truth('document.forms[0].c.value')).toBe('');
  });
});

test('a passkey that was made in one tab signs in from another, and from the next browser of its profile', async () => {
  const PAGE = `<button id="make">Make</button><button id="use">Use</button><script>
    const text = (bytes) => btoa(String.fromCharCode(...new Uint8Array(bytes)));
    const post = (body) => fetch('/', { method: 'POST', body: JSON.stringify(body) }).then((r) => r.json()).then(({ say }) => document.body.append(say + ' '));
    const challenge = crypto.getRandomValues(new Uint8Array(32));
    make.onclick = async () => {
      const { response } = await navigator.credentials.create({ publicKey: { challenge, rp: { name: 'Shop' },
        user: { id: new Uint8Array(8), name: 'ada', displayName: 'Ada' }, pubKeyCredParams: [{ type: 'public-key', alg: -7 }],
        authenticatorSelection: { residentKey: 'required', userVerification: 'required' } } });
      await post({ key: text(response.getPublicKey()) });
    };
    use.onclick = async () => {
      const { response } = await navigator.credentials.get({ publicKey: { challenge, userVerification: 'required' } });
      await post({ data: text(response.authenticatorData), client: text(response.clientDataJSON), signature: text(response.signature) });
    };</script>`;
  let publicKey;
  const counts = [];
  const site = await serve(({ method, body }) => {
    if (method === 'GET') return PAGE;
    const { key, data, client, signature } = Object.fromEntries(
      Object.entries(JSON.parse(body)).map(([name, text]) => [name, Buffer.from(text, 'base64')]),
    );
    publicKey ??= createPublicKey({ key, format: 'der', type: 'spki' });
    if (key) return { say: 'Registered' };
    const signed = Buffer.concat([data, createHash('sha256').update(client).digest()]);
    if (verify('sha256', signed, publicKey, signature)) counts.push(data.readUInt32BE(33));
    return { say: 'Welcome' };
  });
  const cli = coldCli();
  const signIn = () => cli.must('click', '#use', '--expect-text', 'Welcome');
  await cli.must('--passkeys', '--profile', 'work', 'open', site.otherOrigin);
  await cli.must('click', '#make', '--expect-text', 'Registered');
  await cli.must('open', site.otherOrigin, '--new-tab');
  await signIn();
  await cli.must('tab', 'close');
  await signIn();
  await cli.must('stop');
  await cli.must('--passkeys', '--profile', 'work', 'open', site.otherOrigin);
  await signIn();
  expect(counts).toEqual([counts[0], counts[0] + 1, counts[0] + 2]);
});

test('a certificate that is not trusted is refused, until the user says otherwise', async () => {
  let requests = 0;
  const server = createServer(selfSigned(), (_, response) => {
    requests++;
    response.setHeader('Content-Type', 'text/html').end('<h1>Trial build</h1>');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const [url, cli] = [`https://localhost:${server.address().port}`, coldCli()];
  expect(await cli.run('open', url, ...PATIENT)).toMatchObject({
    exit: 1,
    text: expect.stringContaining('--ignore-https-errors'),
  });
  expect((await cli.run('--ignore-https-errors', 'open', url, ...PATIENT)).exit).toBe(2);
  expect(requests).toBe(0);
  await cli.must('stop');
  await cli.must('--ignore-https-errors', 'open', url, '--expect-text', 'Trial build');
});
