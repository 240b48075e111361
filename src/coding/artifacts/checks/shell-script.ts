import { forEachChild, parse, type SyntaxNode } from 'unbash';
import { z } from 'zod';
import { SurefootError } from '../../../contracts/errors.ts';
import { findOnPath } from '../../../system/programs.ts';
import { lineAt, quote } from '../../../text/text.ts';
import { type Finding, warningAt } from '../../findings.ts';
import { endingOf, runSandboxed, succeeded } from '../../processes/run.ts';
import type { CodingContext } from '../../tool.ts';
import type { CheckReport } from '../kit.ts';

const MAX_CHARS = 1_000_000;
const MAX_ERRORS = 20;

export const isPowerShell = (path: string) => /\.ps1$/i.test(path);

export function checkShellScript(path: string, context: CodingContext): Promise<CheckReport> | CheckReport {
  if (context.workspace.read(path).text.length > MAX_CHARS)
    throw new SurefootError(
      'refused',
      `${quote(path, 200)} has more than ${MAX_CHARS} characters, too many for a script`,
    );
  return isPowerShell(path) ? checkPowerShell(path, context) : checkBash(path, context);
}

function checkBash(path: string, { workspace }: CodingContext): CheckReport {
  const file = workspace.read(path);
  const text = file.text.replaceAll('\r\n', '\n');
  const findings: Finding[] = [];
  const add = (severity: Finding['severity'], message: string, at = 0) =>
    findings.push({ severity, path, line: lineAt(text, at), message });

  const [shebang] = /^#!.*/.exec(text) ?? [];
  if (!shebang) add('error', 'it has no shebang: start it with #!/usr/bin/env bash');
  else if (!/\b(ba|da)?sh\b/.test(shebang))
    throw new SurefootError(
      'usage',
      `${quote(path, 200)} is neither bash nor PowerShell: it starts ${quote(shebang, 60)}`,
    );
  if (file.bom) add('error', 'a byte order mark hides its shebang: save it as plain UTF-8');
  if (text !== file.text) add('error', 'bash takes the CR of a CRLF line end for a part of the line: save it with LF');
  if (process.platform !== 'win32' && !(workspace.stat(path).mode & 0o100)) add('warning', 'it is not executable');

  const commands = [`set ${shebang}`];
  const errors: { message: string; pos: number }[] = [];
  const visit = (node: SyntaxNode) => {
    if (node.type === 'Script') errors.push(...(node.errors ?? []));
    if (node.type === 'Command') commands.push(text.slice(node.pos, node.end));
    forEachChild(node, visit);
  };
  visit(parse(text));
  for (const { message, pos } of errors.slice(0, MAX_ERRORS)) add('error', message, pos);

  const stops = commands.some((command) =>
    /^set\s(.*\s)?(-[a-zA-Z]*e|-\w*o\s+errexit)|^trap\s.*\sERR\b/s.test(command),
  );
  if (!stops) add('warning', 'it goes on after a command fails: start it with set -euo pipefail');
  return { findings };
}

/** PowerShell that parses a script without running it. The path comes in a variable, so it cannot become code. */
const PARSE = `$errors = $null
[void][System.Management.Automation.Language.Parser]::ParseFile($env:SCRIPT, [ref]$null, [ref]$errors)
ConvertTo-Json -Compress @($errors | ForEach-Object { @{ line = $_.Extent.StartLineNumber; message = $_.Message } })`;
const parseErrors = z.array(z.object({ line: z.number(), message: z.string() }));

async function checkPowerShell(path: string, context: CodingContext): Promise<CheckReport> {
  const { workspace } = context;
  const code = workspace.read(path).text.replace(/<#.*?(#>|$)|(?<!\S)#[^\n]*/gs, '');
  const findings: Finding[] = [];
  const warn = (message: string) => findings.push(warningAt(path, 1, message));
  if (!/^[ \t]*(\[.*\][ \t]*)?param\s*\(/im.test(code)) warn('it has no param block');
  if (!/\$ErrorActionPreference\s*=\s*['"]Stop['"]|\b(catch|trap)\s*[{[]/i.test(code))
    warn("it goes on after a command fails: set $ErrorActionPreference = 'Stop'");
  if (!findOnPath('pwsh', context.env))
    return { findings, notes: ['Its syntax was not checked: pwsh is not installed.'] };

  const ran = await runSandboxed(['pwsh', '-NoProfile', '-NonInteractive', '-Command', PARSE], context, {
    readOnly: true,
    env: { SCRIPT: workspace.find(path), POWERSHELL_TELEMETRY_OPTOUT: '1', POWERSHELL_UPDATECHECK: 'Off' },
  });
  const [json] = /^\[.*\]/m.exec(ran.output) ?? [];
  if (!succeeded(ran) || !json)
    throw new SurefootError('failed', `pwsh could not parse it: ${endingOf(ran)}`, {
      details: [quote(ran.output, 500)],
    });
  const errors = parseErrors.parse(JSON.parse(json)).map((error): Finding => ({ severity: 'error', path, ...error }));
  return { findings: [...errors, ...findings] };
}
