// What compilers print, as findings.
import { resolve } from 'node:path';
import { unescape as percentDecoded } from 'node:querystring';
import { isWithin } from '../../system/paths.ts';
import type { Finding } from '../findings.ts';
import type { Workspace } from '../workspace/workspace.ts';

const MAVEN = String.raw`^\[(?<level>ERROR|WARNING)\] (?<url>file://)?(?<file>/.+?\.(?:kts?|java))`;
const FORMATS = [
  // tsc
  /^(?<file>\S.*?)\((?<line>\d+),(?<column>\d+)\): (?<level>error|warning) (?<message>TS\d+: .*)/,
  // javac
  new RegExp(String.raw`${MAVEN}:\[(?<line>\d+)(?:,(?<column>\d+))?\] (?<message>.*)`),
  // Kotlin, as its Maven plugin has written it in one release or another
  new RegExp(String.raw`${MAVEN}: \((?<line>\d+), (?<column>\d+)\):? (?<message>.*)`),
  new RegExp(String.raw`${MAVEN}:(?<line>\d+):(?<column>\d+):? (?<message>.*)`),
  // cargo
  /^(?<file>\S.*?\.rs):(?<line>\d+):(?<column>\d+): (?<level>error|warning)(?:\[\w+\])?: (?<message>.*)/,
];
const MAX_LINE_CHARS = 2000;

/** `cwd` is the real path to which the compiler's paths are relative. */
export function diagnosticsIn(output: string, { root, gate }: Workspace, cwd: string): Finding[] {
  const findings: Finding[] = [];
  let last: Finding | undefined;
  for (const whole of output.split(/\r?\n/)) {
    const text = whole.slice(0, MAX_LINE_CHARS);
    const {
      level,
      url,
      file,
      line,
      column,
      message = '',
    } = FORMATS.map((format) => format.exec(text)).find(Boolean)?.groups ?? {};
    if (file) {
      const path = resolve(cwd, url ? percentDecoded(file) : file);
      last = {
        severity: level?.toLowerCase() === 'error' ? 'error' : 'warning',
        path: isWithin(root, path) ? gate.show(path) : path,
        line: Number(line),
        column: column ? Number(column) : undefined,
        message,
      };
      findings.push(last);
      continue;
    }
    const [, more] = /^(?:\[ERROR\] )? {2,}(\S.*)/.exec(text) ?? [];
    if (last && more) last.message = `${last.message}\n${more}`.slice(0, MAX_LINE_CHARS);
    else last = undefined;
  }
  return findings;
}

/** Removes duplicates: Maven repeats its errors in its summary, and two projects may share a file. */
export function distinctFindings(findings: Finding[]): Finding[] {
  const byPlace = new Map<string, Finding>();
  for (const finding of findings) {
    const key = [finding.path, finding.line, finding.column, finding.message.split('\n')[0]].join();
    if (!byPlace.has(key)) byPlace.set(key, finding);
  }
  return [...byPlace.values()];
}
