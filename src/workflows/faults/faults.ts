// `workflow faults`: asks once, runs the trials, and writes the reports.
import { advise, command } from '../../contracts/advice.ts';
import { messageOf, usageError } from '../../contracts/errors.ts';
import { EXIT } from '../../contracts/verdicts.ts';
import { digestOf } from '../../text/digest.ts';
import { junitXml } from '../../text/junit.ts';
import { plural } from '../../text/text.ts';
import { redactData } from '../../tools/redaction.ts';
import type { Result, ToolContext } from '../../tools/tool.ts';
import { pastDialogs } from '../dialogs.ts';
import type { WorkflowStore } from '../file.ts';
import type { FaultsRequest } from '../tools/faults.ts';
import { Variety } from '../variety.ts';
import { sitesOf, type Workflow } from '../workflow.ts';
import { type Campaign, WriteTrials } from './campaign.ts';
import type { Trial } from './findings.ts';
import { FAULT_NAMES, FAULTS } from './kinds.ts';
import { faultsPage } from './page.ts';
import { failingTest } from './regression.ts';
import { DOUBTS, headlineOf, resultIn, tableOf, testCaseOf, writeAt } from './wording.ts';

/** A wait ends when nothing more can come, so only a slow site uses this up. */
const STEP_MS = 30_000;

export async function testUnderFaults(
  request: FaultsRequest,
  store: WorkflowStore,
  context: ToolContext,
): Promise<Result> {
  const { name, fault, params = {} } = request;
  const workflow = await store.read(name);
  const writes = writesOf(workflow, request);
  const faults = FAULT_NAMES.filter((each) => !fault || fault.includes(each));
  const variety = new Variety(workflow, params);
  const stem = (request.report ?? `${name}.faults`).replace(/\.(html|xml)$/i, '');

  const runs = writes.length * (faults.length + 1);
  const sites = sitesOf(workflow);
  await context.permit({
    action: 'workflow faults',
    stake: 'commit',
    danger: {
      subject: `testing the workflow ${name}`,
      does: `run it up to ${runs} times on ${sites.join(', ')}, and leave the records that it makes`,
      details: [
        ...writes.map((number) => writeAt(workflow, number)),
        `each once with no fault, and once under ${faults.map((each) => FAULTS[each].title).join(', ')}`,
        ...(faults.some((each) => /^(double-click|lost-answer)$/.test(each))
          ? ['some runs send their write twice']
          : []),
        variety.varied.length > 0
          ? `each run has its own ${variety.varied.join(', ')}`
          : 'every run has the same values',
      ],
    },
    boundTo: await digestOf([workflow, params]),
    covers: sites,
  });
  const place = (ending: string) => context.files.writable(stem + ending, { isDerived: true });
  const [htmlPath, xmlPath] = [await place('.html'), await place('.xml')];

  const seen: Trial[] = [];
  const campaign: Campaign = {
    workflow,
    store,
    variety,
    faults,
    replayingFor: (values) => ({
      context: pastDialogs(context),
      values,
      stepMs: STEP_MS,
      isBatch: true,
      closesPopups: false,
      resumeAt: () => request,
    }),
    onTrial(trial) {
      context.emit(
        `${seen.push(trial)} of ${runs}: step ${trial.step}, ${FAULTS[trial.fault].title}: ${resultIn(trial)}`,
      );
    },
  };
  for (const step of writes) {
    await new WriteTrials(campaign, step).run().catch((error) => {
      // What the earlier writes have shown is worth a report.
      if (seen.length === 0) throw error;
      seen.push({ step, fault: 'none', ms: 0, status: 'broken', findings: [], why: messageOf(error) });
    });
  }

  const trials = seen.map((trial) => withoutSecrets(trial, context));
  const save = (content: string, path: string) => context.files.save(content, 'faults', path);
  const reports = [
    await save(faultsPage(name, workflow, trials, new Date()), htmlPath),
    await save(
      junitXml(
        `${name} under faults`,
        trials.map((trial) => testCaseOf(workflow, trial)),
      ),
      xmlPath,
    ),
  ];
  const tests = [];
  for (const trial of trials) {
    if (!request.playwright || trial.status !== 'failed') continue;
    const signIn = workflow.signIn ? await store.read(workflow.signIn) : undefined;
    tests.push(
      await save(
        failingTest(name, workflow, trial, { signIn, fixed: Object.keys(params) }),
        await place(`.${trial.step}-${trial.fault}.spec.js`),
      ),
    );
  }
  return resultOf(workflow, trials, reports, tests);
}

/** The numbers of the steps whose writes are to be tested. */
function writesOf({ steps }: Workflow, { name, step }: FaultsRequest): number[] {
  // Some pages send each value on their socket as it is typed, and no fault applies to that.
  const writes = steps.flatMap(({ sample, do: kind }, at) =>
    sample && (sample.method !== 'SEND' || kind === 'click') ? at + 1 : [],
  );
  if (writes.length === 0)
    throw usageError(
      `no step of ${name} is known to write`,
      advise`Do the task once more and run ${command('workflow save NAME --replace')}, which notes each write.`,
    );
  if (step !== undefined && !writes.includes(step))
    throw usageError(
      `step ${step} of ${name} is no write`,
      `The writes are at ${plural(writes.length, 'step')}: ${writes.join(', ')}.`,
    );
  return step === undefined ? writes : [step];
}

/** Pictures are veiled as they are taken, and a secret may be in their bytes by chance. */
function withoutSecrets(trial: Trial, { secrets }: ToolContext): Trial {
  if (!('told' in trial)) return { ...trial, why: secrets.redact(trial.why) };
  const { words, busy } = trial.told;
  const told = {
    ...trial.told,
    words: words && secrets.redact(words),
    busy: typeof busy === 'object' ? redactData(busy, secrets) : busy,
  };
  return { ...trial, told, values: redactData(trial.values, secrets) };
}

function resultOf(workflow: Workflow, trials: Trial[], reports: string[], tests: string[]): Result {
  const has = (status: Trial['status']) => trials.some((trial) => trial.status === status);
  return {
    exit: has('failed') ? EXIT.failed : has('in-doubt') || has('broken') ? EXIT.unknown : EXIT.ok,
    lines: [
      headlineOf(trials),
      ...tableOf(workflow, trials),
      ...new Set(trials.flatMap((trial) => ('told' in trial && trial.doubt ? `in doubt: ${DOUBTS[trial.doubt]}` : []))),
      ...[...reports, ...tests].map((path) => `saved ${path}`),
    ],
    data: {
      findings: trials.flatMap(({ step, fault, findings }) => findings.map((finding) => ({ step, fault, finding }))),
      trials: trials.map((trial) => ({ ...trial, ms: Math.round(trial.ms), pictures: undefined })),
      reports,
      tests,
    },
  };
}
