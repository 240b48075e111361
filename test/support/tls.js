import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** The options of a server for `localhost` whose certificate nobody trusts. Node cannot make one. */
export function selfSigned() {
  const cwd = mkdtempSync(join(tmpdir(), 'surefoot-tls-'));
  const request = 'req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=localhost -days 1';
  execFileSync('openssl', request.split(' '), { cwd, stdio: 'ignore' });
  const [key, cert] = ['key', 'cert'].map((name) => readFileSync(join(cwd, name)));
  rmSync(cwd, { recursive: true });
  return { key, cert };
}
