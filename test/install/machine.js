import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

const VERSION = `[ "$1" != --version ] || { echo Chromium 150.0.1.2; exit; }`;
/** It answers the first call on its pipe. */
export const WORKING_BROWSER = `${VERSION}
printf '{"id":1,"result":{"product":"Chrome/150.0.1.2"}}\\0' >&4; read -r _ <&3`;
export const SANDBOXLESS_BROWSER = `${VERSION}
echo 'FATAL:zygote_host_impl_linux.cc:128] No usable sandbox!' >&2; exit 134`;

/** A temporary folder that stands for a machine: its PATH holds only the programs that a test writes. */
export function fakeMachine() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'surefoot-install-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const log = join(root, 'calls');
  const write = (name, text, mode = 0o644) => {
    const file = join(root, name);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text, { mode });
    return file;
  };
  const program = (name, body = WORKING_BROWSER) => write(name, `#!/bin/sh\n${body}\n`, 0o755);
  return {
    root,
    home: join(root, 'home'),
    env: { PATH: join(root, 'bin') },
    write,
    program,
    /** A program on PATH whose calls are recorded. */
    command: (name, body = '') => program(`bin/${name}`, `echo "${name} $*" >> "${log}"\n${body}`),
    calls: () => (existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n') : []),
  };
}

export function override(object, property, value) {
  const original = Object.getOwnPropertyDescriptor(object, property);
  Object.defineProperty(object, property, { value, configurable: true });
  onTestFinished(() => {
    if (original) Object.defineProperty(object, property, original);
    else delete object[property];
  });
}
