// A workflow's file. Every host reads and writes the same text.
import { advise, command } from '../contracts/advice.ts';
import { SurefootError } from '../contracts/errors.ts';
import { nearest } from '../text/nearest.ts';
import { VERSION, VersionedText } from '../tools/versioned.ts';
import { type Workflow, workflowSchema } from './workflow.ts';

export const MAX_FILE_BYTES = 4 * 1024 * 1024;
export const MEND = 'Mend the file; docs/internals/formats.md describes it.';

export interface WorkflowStore {
  names(): Promise<string[]>;
  /** Throws if there is none, or it is damaged. */
  read(name: string): Promise<Workflow>;
  /** Returns where it is kept. One that it replaces is kept beside it. */
  write(name: string, workflow: Workflow): Promise<string>;
  remove(name: string): Promise<void>;
}

export function noWorkflow(name: string, names: string[]): SurefootError {
  const [guess] = nearest(name, names, String, 1);
  return new SurefootError('usage', `there is no workflow ${name}${guess ? `; did you mean ${guess}?` : ''}`, {
    cause: 'workflow-missing',
    about: { name },
    next: advise`${command('workflow')} lists them.`,
  });
}

export const nameOfFile = (path: string) => path.replace(/^.*[\\/]|(\.workflow)?\.jsonc?$/gi, '');

/** `source` names the text in a complaint. */
export const parseWorkflow = (text: string, source: string, advice = MEND): Workflow =>
  new VersionedText(source, workflowSchema, advice).parse(text);

/** Its text, if that can be read back. */
export function textToStore(workflow: Workflow, source: string): string {
  const text = formatWorkflow(workflow);
  parseWorkflow(text, source, 'Nothing was saved.');
  return text;
}

/** A step or a parameter to a line, so that the file reads like the commands that made it. */
export function formatWorkflow(workflow: Workflow): string {
  const line = (value: unknown) => JSON.stringify(value, null, 1).replace(/\n */g, ' ');
  const block = (value: unknown, indent: string, key?: string): string => {
    if (typeof value !== 'object' || value === null || key === 'sites') return line(value);
    const inner = `${indent}  `;
    const part = (each: unknown, name?: string) =>
      key === 'steps' || key === 'parameters' ? line(each) : block(each, inner, name);
    const lines = Array.isArray(value)
      ? value.map((each) => part(each))
      : Object.entries(value).flatMap(([name, each]) =>
          each === undefined ? [] : `${JSON.stringify(name)}: ${part(each, name)}`,
        );
    const [open, close] = Array.isArray(value) ? '[]' : '{}';
    return lines.length > 0 ? `${open}\n${inner}${lines.join(`,\n${inner}`)}\n${indent}${close}` : `${open}${close}`;
  };
  return `${block({ version: VERSION, ...workflow }, '')}\n`;
}
