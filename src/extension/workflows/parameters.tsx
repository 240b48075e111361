import { useState } from 'react';
import { PARAMETER_TYPES } from '../../workflows/rows.ts';
import { withParameters } from '../../workflows/workflow.ts';
import { Button } from '../components/button.tsx';
import { Select, TextField } from '../components/fields.tsx';
import { Form } from '../components/form.tsx';
import { Failure } from '../components/notice.tsx';
import { Screen } from '../components/screen.tsx';
import { useCommonWords } from '../components/words.ts';
import { useAction } from '../use-action.ts';
import { ParameterName } from './names.tsx';
import type { PartProps } from './part.ts';
import { saveWorkflow } from './saving.ts';
import { useWords } from './words.ts';

export function EditParameters({ name, workflow, onBack }: PartProps) {
  const words = useWords();
  const common = useCommonWords();
  const [drafts, setDrafts] = useState(() =>
    Object.entries(workflow.parameters).map(([name, { type, sample = '', columns = [] }]) => ({
      was: name,
      name,
      type,
      sample,
      columns: columns.join('\n'),
    })),
  );
  const { run, isPending, error } = useAction(async () => {
    const edits = drafts.map(({ was, name, type, sample, columns }) => [
      was,
      { name, type, sample: sample || undefined, columns: columns.match(/\S(.*\S)?/g) ?? undefined },
    ]);
    await saveWorkflow(name, withParameters(workflow, Object.fromEntries(edits)));
  });
  return (
    <Screen title={words.editParameters} onBack={onBack}>
      <Form onSubmit={run}>
        {drafts.map((draft, at) => {
          const change = (part: Partial<typeof draft>) => setDrafts(drafts.with(at, { ...draft, ...part }));
          return (
            <section key={draft.was} className="card stack offer" aria-label={draft.was}>
              <div className="side-by-side">
                <ParameterName
                  label={words.parameterName}
                  all={drafts.map(({ name }) => name)}
                  value={draft.name}
                  onChange={(name) => change({ name })}
                />
                <Select
                  label={words.type}
                  options={PARAMETER_TYPES.map((id) => ({ id, name: words.types[id] }))}
                  value={draft.type}
                  onChange={(type) => change({ type })}
                />
              </div>
              <TextField label={words.sample} value={draft.sample} onChange={(sample) => change({ sample })} />
              <TextField
                label={words.columns}
                rows={2}
                value={draft.columns}
                onChange={(columns) => change({ columns })}
              />
            </section>
          );
        })}
        <Failure error={error} />
        <Button type="submit" look="primary" isPending={isPending}>
          {common.save}
        </Button>
      </Form>
    </Screen>
  );
}
