import { PlugZap } from 'lucide-react';
import { useState } from 'react';
import { PROVIDERS } from '../../agent/models/providers/index.ts';
import { messageOf, SurefootError } from '../../contracts/errors.ts';
import { config } from '../../hosts/chrome/settings.ts';
import { Button } from '../components/button.tsx';
import { Select, TextField } from '../components/fields.tsx';
import { Form } from '../components/form.tsx';
import { Failure, Notice } from '../components/notice.tsx';
import { Technical } from '../components/technical.tsx';
import { useAction } from '../use-action.ts';
import { useCell } from '../use-cell.ts';
import {
  connectionTo,
  type ModelConnection,
  modelOf,
  PRESETS,
  storedKeyFor,
  testAndStore,
  troubleOf,
} from './connection.ts';
import { useWords } from './words.ts';

/** `onConnected` gets the model's full name, once it has answered and its provider is stored. */
export function ModelForm({ onConnected }: { onConnected(model: string): unknown }) {
  const words = useWords();
  const { providers } = useCell(config);
  const [connection, setConnection] = useState(() => connectionTo());
  const [tested, setTested] = useState<ModelConnection>();
  const { provider, name, address, key } = connection;
  const { run, isPending, error } = useAction(async () => {
    setTested(connection);
    await testAndStore(connection);
    await onConnected(modelOf(connection));
    const stored = { ...connection, key: '' };
    setConnection((now) => (now === connection ? stored : now));
    setTested(stored);
  });
  const edit = (field: keyof ModelConnection) => (value: string) => setConnection({ ...connection, [field]: value });
  const isHosted = PROVIDERS.some(({ id, hosted }) => id === provider && hosted);
  const keyHint = () => {
    if (storedKeyFor(connection)) return words.keyIsStored;
    if (providers[provider]?.apiKey) return words.keyIsForAnother;
    return isHosted ? undefined : words.keyIsOptional;
  };
  return (
    <Form onSubmit={run}>
      <Select
        label={words.provider}
        options={PROVIDERS.map(({ id }) => ({
          id,
          name: id === 'openai-compatible' ? words.compatible : (PRESETS[id]?.name ?? id),
        }))}
        value={provider}
        onChange={(id) => setConnection(connectionTo(id))}
      />
      <TextField
        label={words.model}
        isRequired
        placeholder={words.example(PRESETS[provider]?.example ?? 'qwen3.5-9b')}
        value={name}
        onChange={edit('name')}
      />
      <TextField
        label={words.address}
        isRequired
        placeholder="https://example.com/v1"
        value={address}
        onChange={edit('address')}
      />
      <TextField label={words.key} type="password" hint={keyHint()} value={key} onChange={edit('key')} />
      {tested === connection && !isPending && <Finding error={error} connection={connection} />}
      <div className="row">
        <Button type="submit" look="primary" icon={PlugZap} isPending={isPending}>
          {isPending ? words.testing : words.test}
        </Button>
      </div>
    </Form>
  );
}

function Finding({ error, connection }: { error: unknown; connection: ModelConnection }) {
  const words = useWords();
  if (error === undefined) return <Notice tone="good">{words.works(connection.name)}</Notice>;
  const trouble = troubleOf(error, connection);
  // The model has answered, and its setting could not be stored.
  if (error instanceof SurefootError && error.advice.cause === 'storage-full') return <Failure error={error} />;
  return (
    <Notice tone="bad">
      <p>{words.troubles[trouble]}</p>
      {trouble === 'origins' && <pre>OLLAMA_ORIGINS={location.origin}</pre>}
      <Technical lines={[messageOf(error)]} />
    </Notice>
  );
}
