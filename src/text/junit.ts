// JUnit's XML, which every CI system reads.
import { type Html, html } from './html.ts';

export interface TestCase {
  name: string;
  ms: number;
  /** A test with none has passed. An `error` is one that could not tell. */
  problem?: { kind: 'failure' | 'error' | 'skipped'; message: string } | undefined;
  output?: string[];
}

/** XML cannot hold these, even escaped. */
const FORBIDDEN = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

const seconds = (ms: number) => (ms / 1000).toFixed(3);

export function junitXml(suite: string, cases: TestCase[]): string {
  const count = (kind: string) => cases.filter(({ problem }) => problem?.kind === kind).length;
  const time = seconds(cases.reduce((sum, { ms }) => sum + ms, 0));
  return html`<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="${suite}" tests="${cases.length}" failures="${count('failure')}" errors="${count('error')}" skipped="${count('skipped')}" time="${time}">
${cases.map((each) => testCase(suite, each))}  </testsuite>
</testsuites>
`.source.replace(FORBIDDEN, '\ufffd');
}

function testCase(suite: string, { name, ms, problem, output = [] }: TestCase): Html {
  return html`    <testcase classname="${suite}" name="${name}" time="${seconds(ms)}">
${problem && html`      <${problem.kind} message="${problem.message}"/>\n`}${output.length > 0 && html`      <system-out>${output.join('\n')}</system-out>\n`}    </testcase>
`;
}
