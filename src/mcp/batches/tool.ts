// The tool `workflow_batch`. A call sends the rows that fit into its time, and the next goes on from there.
import { dirname, join } from 'node:path';
import type { CallerProcess, Link } from '../../daemon/link.ts';
import type { SideEffect } from '../../guardrails/review.ts';
import { type BatchRequest, type Proposal, reportNameOf } from '../../hosts/node/batches/request.ts';
import { describePlan, describePreview, resultOfCheck } from '../../hosts/node/batches/wording.ts';
import type { SessionCall } from '../../hosts/node/session-call.ts';
import { capped } from '../../text/text.ts';
import { defineTool, type Tool } from '../../tools/tool.ts';
import { describeSteps } from '../../workflows/describe.ts';
import { type BatchInput, WORKFLOW_BATCH } from './declaration.ts';
import { approvalOf, covers, type Remainders } from './remainders.ts';
import { resultOfOutcome } from './reply.ts';

const MAX_STEPS_SHOWN = 30;

export interface BatchHost {
  /** To the session in which the rows are done. */
  link: Link;
  callerProcess: CallerProcess;
  defaults: Pick<SessionCall, 'timeoutMs' | 'browser' | 'restrictions'>;
}

export function batchTool({ link, callerProcess, defaults }: BatchHost, remainders: Remainders): Tool {
  const { browser, restrictions } = defaults;
  return defineTool({
    ...WORKFLOW_BATCH,
    async execute(input, { authority, files, deadline, permit, emit }) {
      const { checkBatch, sendBatch } = await import('../../hosts/node/batches/batch.ts');
      const request = { ...requestOf(input), stepMs: defaults.timeoutMs };
      const caller = { ...callerProcess, files, restrictions };
      if (input.check) return resultOfCheck(await checkBatch(request, caller));

      const remainder = await remainders.take(input);
      let approved = remainder?.approval;
      const timeUp = new AbortController();
      const sending = sendBatch(
        { ...request, only: remainder?.only, checked: remainder?.checked },
        {
          ...caller,
          signal: timeUp.signal,
          asker: authority.asker,
          call: (row) => link.call({ ...row, browser, restrictions }),
          async approve(proposal) {
            if (approved && covers(approved, proposal)) return approved;
            await permit(sideEffectOf(input.name, proposal));
            approved = approvalOf(proposal, authority.human === true);
            return approved;
          },
          onProgress: ({ phase, done, total }) => emit(`${phase}: ${done} of ${total} rows`),
        },
      );
      if (!(await deadline.allows(sending))) timeUp.abort();
      const outcome = await sending;
      if (outcome.status === 'stopped' && !outcome.pause) await remainders.keep(input, approved, outcome);
      return resultOfOutcome(outcome);
    },
  });
}

/** The report goes beside the file, which is in an allowed folder where the current one may not be. */
function requestOf({ file, rows = [], check, ...choices }: BatchInput): BatchRequest {
  return { ...choices, source: file ?? rows, report: file && join(dirname(file), reportNameOf(file)) };
}

/** A model may have saved the workflow itself, so the person is shown its steps. */
function sideEffectOf(name: string, { scope, workflow, check, fingerprint }: Proposal): SideEffect {
  const details = [
    ...describePlan(check),
    ...describePreview(check),
    'steps:',
    ...capped(describeSteps(workflow.steps), MAX_STEPS_SHOWN),
  ];
  const danger = { subject: `the workflow ${name}`, does: `run ${scope}`, details };
  return { action: 'batch', danger, boundTo: fingerprint };
}
