import { useState } from 'react';
import type { Workflow } from '../../workflows/workflow.ts';
import { Button } from '../components/button.tsx';
import { Form } from '../components/form.tsx';
import { Failure } from '../components/notice.tsx';
import { Screen } from '../components/screen.tsx';
import { useAction } from '../use-action.ts';
import { useIsTaken, WorkflowName } from './names.tsx';
import { saveWorkflow } from './saving.ts';
import { Sites, Steps } from './steps.tsx';
import { useWords } from './words.ts';

/** A file may come from anyone, so its steps are shown before it is kept. */
export function Import({ workflow, onBack, ...file }: { name: string; workflow: Workflow; onBack(): void }) {
  const words = useWords();
  const [name, setName] = useState(file.name);
  const isTaken = useIsTaken(name);
  const { run, isPending, error } = useAction(() => saveWorkflow(name, workflow));
  return (
    <Screen title={words.importTitle} onBack={onBack}>
      <Form onSubmit={run}>
        <WorkflowName value={name} onChange={setName} isTaken={isTaken} />
        <Sites workflow={workflow} />
        <Steps steps={workflow.steps} />
        {workflow.lookup && (
          <>
            <h2>{words.lookup}</h2>
            <Steps steps={workflow.lookup.steps} />
          </>
        )}
        <Failure error={error} />
        <Button type="submit" look="primary" isPending={isPending}>
          {isTaken ? words.replace : words.import}
        </Button>
      </Form>
    </Screen>
  );
}
