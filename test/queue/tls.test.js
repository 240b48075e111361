import { once } from 'node:events';
import { createServer } from 'node:tls';
import { expect, onTestFinished, test } from 'vitest';
import { Server } from '../../src/hosts/node/batches/queue/server.ts';

// A client names the server in its first message, so this one needs no certificate, and lets no handshake finish.
test.each([
  ['localhost', ['localhost']],
  ['127.0.0.1', []],
])('rediss://%s asks for a certificate by the names %j', async (host, expected) => {
  const names = new Set();
  const SNICallback = (name, done) => {
    names.add(name);
    done(null);
  };
  const server = createServer({ SNICallback });
  const failed = once(server, 'tlsClientError');
  await once(server.listen(0, host), 'listening');
  onTestFinished(() => server.close());

  const url = `rediss://:secret@${host}:${server.address().port}/2`;
  await expect(Server.reach({ url, env: {}, say: () => undefined })).rejects.toThrow(/^cannot reach rediss:/);
  expect((await failed)[0].code).toMatch(/NO_SHARED_CIPHER|NO_SUITABLE_SIGNATURE/);
  expect([...names]).toEqual(expected);
});
