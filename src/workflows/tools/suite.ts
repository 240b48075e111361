// Several workflows as a test suite. One that fails stops no other.
import { SurefootError, usageError } from '../../contracts/errors.ts';
import { EXIT } from '../../contracts/verdicts.ts';
import { junitXml, type TestCase } from '../../text/junit.ts';
import { quote } from '../../text/text.ts';
import type { Result, ToolContext } from '../../tools/tool.ts';
import type { WorkflowStore } from '../file.ts';
import type { Attempt } from '../rows.ts';
import type { Values } from '../template.ts';
import { Variety } from '../variety.ts';
import { readValues, type Workflow } from '../workflow.ts';

interface SuiteRequest {
  name: string;
  more?: string[] | undefined;
  params?: Values | undefined;
  samples?: boolean | undefined;
  lookup?: boolean | undefined;
  junit?: string | undefined;
}

interface Ran {
  name: string;
  result: Result;
  ms: number;
}

export async function runSuite(request: SuiteRequest, store: WorkflowStore, context: ToolContext): Promise<Result> {
  const { params = {}, lookup } = request;
  const names = [request.name, ...(request.more ?? [])];
  const workflows = await Promise.all(names.map((name) => store.read(name)));
  const stray = Object.keys(params).find((key) => !workflows.some(({ parameters }) => Object.hasOwn(parameters, key)));
  if (stray) throw usageError(`no workflow here has a parameter ${quote(stray, 60)}`, 'Leave it out.');
  // A mistake in the last must not leave the first ones done.
  const inputs = workflows.map((workflow, at) => {
    const name = names[at] as string;
    return { name, workflow, lookup, params: valuesFor(name, workflow, request) };
  });
  const path = request.junit && (await context.files.writable(request.junit));

  const goOn = async (ran: Ran[], now: ToolContext): Promise<Result> => {
    const input = inputs[ran.length];
    if (!input)
      return resultOf(ran, path && (await now.files.save(junitXml('workflows', ran.map(caseOf)), 'junit.xml', path)));
    const started = performance.now();
    const next = (result: Result, later: ToolContext) =>
      goOn([...ran, { name: input.name, result, ms: performance.now() - started }], later);
    const result = await now.call({ tool: 'workflow_run', input }, next);
    return result.data.ticket ? result : next(result, now);
  };
  return goOn([], context);
}

function valuesFor(name: string, workflow: Workflow, { params = {}, samples, lookup }: SuiteRequest): Values {
  const own = Object.fromEntries(Object.entries(params).filter(([key]) => Object.hasOwn(workflow.parameters, key)));
  try {
    return samples ? new Variety(workflow, own).next() : readValues(workflow, own, { forLookup: lookup });
  } catch (error) {
    throw error instanceof SurefootError
      ? new SurefootError(error.code, `${name}: ${error.message}`, error.advice)
      : error;
  }
}

function caseOf({ name, result: { exit, lines, data }, ms }: Ran): TestCase {
  const message = (data.attempt as Attempt | undefined)?.evidence.join('; ') || (lines[0] ?? '');
  const kind = exit === EXIT.failed ? 'failure' : 'error';
  return { name, ms, problem: exit === EXIT.ok ? undefined : { kind, message }, output: lines };
}

function resultOf(ran: Ran[], junit: string | undefined): Result {
  const saved = junit ? [`saved ${junit}`] : [];
  const [only, second] = ran;
  if (only && !second)
    return { ...only.result, lines: [...only.result.lines, ...saved], data: { ...only.result.data, junit } };
  const exits = ran.map(({ result }) => result.exit);
  const linesOf = ({ name, result: { exit, lines, data } }: Ran) =>
    exit === EXIT.ok
      ? [`${name}: ${(data.attempt as Attempt | undefined)?.status ?? 'found'}`]
      : [`${name}: ${exit === EXIT.unknown ? 'in doubt' : 'failed'}`, ...lines.map((line) => `  ${line}`)];
  return {
    // A write in doubt matters most, since running the suite again may repeat it.
    exit: exits.includes(EXIT.unknown) ? EXIT.unknown : exits.some(Boolean) ? EXIT.failed : EXIT.ok,
    lines: [
      `${exits.filter((exit) => exit === EXIT.ok).length} of ${ran.length} workflows went through`,
      ...ran.flatMap(linesOf),
      ...saved,
    ],
    data: { runs: ran.map(({ name, result: { exit, data } }) => ({ name, exit, ...data })), junit },
  };
}
