import { Download, Pencil, Play, Search, Table2, Trash2 } from 'lucide-react';
import { useCallback, useState } from 'react';
import { download } from '../../hosts/chrome/files.ts';
import { workflows } from '../../hosts/chrome/workflows.ts';
import { formatWorkflow } from '../../workflows/file.ts';
import type { Workflow } from '../../workflows/workflow.ts';
import { Button, IconButton } from '../components/button.tsx';
import { Confirm } from '../components/dialog.tsx';
import { Busy, Failure } from '../components/notice.tsx';
import { Screen } from '../components/screen.tsx';
import { Warnings } from '../components/warnings.tsx';
import { useCommonWords } from '../components/words.ts';
import { route } from '../shell/route.ts';
import { useLoaded } from '../use-action.ts';
import { useCell } from '../use-cell.ts';
import { AttachLookup } from './lookup.tsx';
import { EditParameters } from './parameters.tsx';
import { Run } from './run.tsx';
import { saved } from './saving.ts';
import { Sites, Steps } from './steps.tsx';
import { trial } from './trial.ts';
import { useWords } from './words.ts';

const PARTS = { run: Run, parameters: EditParameters, lookup: AttachLookup };
type Part = keyof typeof PARTS;

const toList = () => route.set({ tab: 'workflows' });

export function Detail({ name }: { name: string }) {
  const words = useWords();
  const common = useCommonWords();
  const last = useCell(saved);
  const { result: workflow, error, isPending } = useLoaded(useCallback(() => workflows.read(name), [name]));
  const [part, setPart] = useState<Part | undefined>(trial.get()?.name === name ? 'run' : undefined);
  const [isDoomed, setIsDoomed] = useState(false);
  if (workflow && part) {
    const Shown = PARTS[part];
    return <Shown name={name} workflow={workflow} onBack={() => setPart(undefined)} />;
  }
  const actions = (
    <>
      {workflow && (
        <IconButton
          icon={Download}
          label={words.export}
          onPress={() => download(formatWorkflow(workflow), `${name}.json`)}
        />
      )}
      <IconButton icon={Trash2} label={words.remove} onPress={() => setIsDoomed(true)} />
    </>
  );
  const footer = workflow && (
    <div className="side-by-side">
      <Button icon={Play} onPress={() => setPart('run')}>
        {words.runOnce}
      </Button>
      <Button icon={Table2} look="primary" onPress={() => route.set({ tab: 'batches', workflow: name })}>
        {words.runTable}
      </Button>
    </div>
  );
  return (
    <Screen title={name} onBack={toList} actions={actions} footer={footer}>
      {isPending && <Busy />}
      <Failure error={error} />
      {last.name === name && <Warnings warnings={last.warnings} />}
      {workflow && <Overview workflow={workflow} onOpen={setPart} />}
      {isDoomed && (
        <Confirm
          title={words.removeTitle}
          confirmLabel={common.remove}
          onConfirm={() => workflows.remove(name).then(toList)}
          onClose={() => setIsDoomed(false)}
        >
          {words.removeText}
        </Confirm>
      )}
    </Screen>
  );
}

function Overview({ workflow, onOpen }: { workflow: Workflow; onOpen(part: Part): void }) {
  const words = useWords();
  const { description, steps, lookup } = workflow;
  const parameters = Object.entries(workflow.parameters);
  return (
    <>
      {description && <p>{description}</p>}
      <Sites workflow={workflow} />
      <Steps steps={steps} />
      {parameters.length > 0 && (
        <>
          <section>
            <div className="row">
              <h2 className="grow">{words.parameters}</h2>
              <IconButton icon={Pencil} label={words.editParameters} onPress={() => onOpen('parameters')} />
            </div>
            <dl className="pairs">
              {parameters.map(([name, { type, sample }]) => (
                <div key={name}>
                  <dt>
                    <span className="place">{name}</span>
                  </dt>
                  <dd>
                    <span className="quiet">{words.types[type]}</span>
                    {sample && ` · ${sample}`}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
          <h2>{words.lookup}</h2>
          {lookup ? <Steps steps={lookup.steps} /> : <p className="quiet">{words.lookupText}</p>}
          <div className="row">
            <Button icon={Search} onPress={() => onOpen('lookup')}>
              {lookup ? words.replaceLookup : words.attachLookup}
            </Button>
          </div>
        </>
      )}
    </>
  );
}
