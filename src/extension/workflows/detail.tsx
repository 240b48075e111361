import { Download, Pencil, Play, Search, Table2, Trash2 } from 'lucide-react';
import { useCallback, useState } from 'react';
import { download } from '../../hosts/chrome/files.ts';
import { config } from '../../hosts/chrome/settings.ts';
import { workflows } from '../../hosts/chrome/workflows.ts';
import { formatWorkflow } from '../../workflows/file.ts';
import { canLookAgain } from '../../workflows/second-look.ts';
import type { Workflow } from '../../workflows/workflow.ts';
import { Button, IconButton } from '../components/button.tsx';
import { Confirm } from '../components/dialog.tsx';
import { Busy, Failure, Notice } from '../components/notice.tsx';
import { Screen } from '../components/screen.tsx';
import { useCommonWords } from '../components/words.ts';
import { route } from '../shell/route.ts';
import { useLoaded } from '../use-action.ts';
import { useCell } from '../use-cell.ts';
import { Cautions } from './cautions.tsx';
import { AttachLookup } from './lookup.tsx';
import { EditParameters } from './parameters.tsx';
import { PasswordOffers } from './password-offers.tsx';
import { useRecordWords } from './record-words.ts';
import { Run } from './run.tsx';
import { saved } from './saving.ts';
import { Sites, Steps } from './steps.tsx';
import { trial } from './trial.ts';
import { useShowValue } from './values.tsx';
import { useWords } from './words.ts';

const PARTS = { run: Run, parameters: EditParameters, lookup: AttachLookup };
type Part = keyof typeof PARTS;

const toList = () => route.set({ tab: 'workflows' });

export function Detail({ name, run }: { name: string; run: boolean | undefined }) {
  const words = useWords();
  const common = useCommonWords();
  const { recorded } = useRecordWords();
  const last = useCell(saved);
  const news = last.name === name ? last : undefined;
  const { result: workflow, error, isPending } = useLoaded(useCallback(() => workflows.read(name), [name]));
  const [part, setPart] = useState<Part | undefined>(run || trial.get()?.name === name ? 'run' : undefined);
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
      {news?.wasRecorded && <Notice tone="info">{recorded}</Notice>}
      <Cautions cautions={news?.cautions} />
      {workflow && <PasswordOffers name={name} />}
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
  const { model } = useCell(config);
  const { description, steps, lookup, signIn } = workflow;
  const showValue = useShowValue();
  const parameters = Object.entries(workflow.parameters);
  return (
    <>
      {description && <p>{description}</p>}
      <Sites workflow={workflow} />
      {signIn && <p className="quiet">{words.signsInWith(signIn)}</p>}
      <Steps steps={steps} />
      {parameters.length > 0 && (
        <>
          <section>
            <div className="row">
              <h2 className="grow">{words.parameters}</h2>
              <IconButton icon={Pencil} label={words.editParameters} onPress={() => onOpen('parameters')} />
            </div>
            <dl className="pairs">
              {parameters.map(([name, parameter]) => (
                <div key={name}>
                  <dt>
                    <span className="place">{name}</span>
                  </dt>
                  <dd>
                    <span className="quiet">{words.types[parameter.type]}</span>
                    {parameter.sample && ` · ${showValue(parameter.type, parameter.sample)}`}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
          <h2>{words.lookup}</h2>
          {lookup ? (
            <Steps steps={lookup.steps} />
          ) : (
            <p className="quiet">
              {canLookAgain(workflow) ? words.looksByItself : model ? words.lookupText : words.youDecide}
            </p>
          )}
          {/* A lookup is made of a task in the chat. */}
          {model && (
            <div className="row">
              <Button icon={Search} onPress={() => onOpen('lookup')}>
                {lookup ? words.replaceLookup : words.attachLookup}
              </Button>
            </div>
          )}
        </>
      )}
    </>
  );
}
