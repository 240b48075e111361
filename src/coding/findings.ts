// What a validator, a compiler or a language server has to say about a place in a file.

import { EXIT } from '../contracts/verdicts.ts';
import { capped, plural, shorten, tidy } from '../text/text.ts';
import type { Result } from '../tools/tool.ts';
import { showPath } from './tool.ts';

export interface Finding {
  severity: 'error' | 'warning';
  /** From the workspace's root. */
  path: string;
  /** Lines and columns count from 1. */
  line: number;
  column?: number | undefined;
  message: string;
}

const findingOf =
  (severity: Finding['severity']) =>
  (path: string, line: number, message: string): Finding => ({ severity, path, line, message });
export const errorAt = findingOf('error');
export const warningAt = findingOf('warning');

const MAX_SHOWN = 50;
const MAX_KEPT = 500;

export function findingLine({ severity, path, line, column, message }: Finding): string {
  return `${showPath(path)}:${line}${column ? `:${column}` : ''}: ${severity}: ${shorten(tidy(message), 400)}`;
}

/** The result fails if any finding is an error. `subject` names what was checked. */
export function resultOfFindings(subject: string, found: Finding[], data: Result['data'] = {}): Result {
  const errors = found.filter(({ severity }) => severity === 'error');
  const findings = [...errors, ...found.filter(({ severity }) => severity !== 'error')];
  const counts = `${plural(errors.length, 'error')}, ${plural(found.length - errors.length, 'warning')}`;
  return {
    exit: errors.length > 0 ? EXIT.failed : EXIT.ok,
    lines: [
      `${errors.length > 0 ? 'error: ' : ''}${subject}: ${counts}`,
      ...capped(findings.map(findingLine), MAX_SHOWN),
    ],
    data: { ...data, findings: findings.slice(0, MAX_KEPT), total: found.length },
  };
}
