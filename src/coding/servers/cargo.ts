// rust-analyzer leaves most errors, such as an unknown name or a bad borrow, to `cargo check`. It would run that in the
// background, with no sure sign of which text the answer is about, so we run it.
import { dirname, join } from 'node:path';
import { errorAt, type Finding } from '../findings.ts';
import { endingOf, runSandboxed } from '../processes/run.ts';
import type { CodingContext } from '../tool.ts';
import type { Workspace } from '../workspace/workspace.ts';

export const cargoEnv = (workspace: Workspace) => ({
  CARGO_TARGET_DIR: join(workspace.cache(), 'target'),
  CARGO_NET_OFFLINE: 'true',
  RUSTUP_AUTO_INSTALL: '0',
});

export async function cargoCheck(path: string, context: CodingContext): Promise<Finding[]> {
  const { workspace } = context;
  const ran = await runSandboxed(['cargo', 'check', '--quiet', '--all-targets', '--message-format=short'], context, {
    cwd: dirname(workspace.find(path)),
    env: cargoEnv(workspace),
    readOnly: true,
  });
  // cargo reports a file's errors once for each target that contains it.
  const output = [...new Set(ran.output.split('\n'))].join('\n');
  const all = [...output.matchAll(/^(.+?):(\d+):(\d+): (error|warning)(?:\[(\w+)\])?: (.*)$/gm)];
  // cargo's paths are relative to its own workspace, which may be a subfolder of ours.
  const findings = all
    .filter(([, file]) => `/${path}`.endsWith(`/${file}`))
    .map(
      ([, , line, column, severity, code, message = '']): Finding => ({
        severity: severity === 'error' ? 'error' : 'warning',
        path,
        line: Number(line),
        column: Number(column),
        message: code ? `${message} (${code})` : message,
      }),
    );
  if (ran.code === 0 || findings.some(({ severity }) => severity === 'error')) return findings;
  const why = /Cargo\.lock/.test(ran.output)
    ? 'Cargo.lock is missing or old. Run `cargo check` once through coding_shell.'
    : (/^.*\berror\b.*$/m.exec(ran.output)?.[0] ?? endingOf(ran));
  return [...findings, errorAt(path, 1, `not fully checked, as cargo check stopped: ${why}`)];
}
