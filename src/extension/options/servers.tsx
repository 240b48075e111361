import { useState } from 'react';
import { httpTransport, mount } from '../../agent/mounts.ts';
import { SurefootError } from '../../contracts/errors.ts';
import type { Mount } from '../../guardrails/settings.ts';
import { config } from '../../hosts/chrome/settings.ts';
import { Button } from '../components/button.tsx';
import { TextField } from '../components/fields.tsx';
import { Form } from '../components/form.tsx';
import { Failure, Notice } from '../components/notice.tsx';
import { Technical } from '../components/technical.tsx';
import { useAction } from '../use-action.ts';
import { useCell } from '../use-cell.ts';
import { Item, Items, without } from './parts.tsx';
import { useWords } from './words.ts';

type Server = Extract<Mount, { url: string }>;

const BLANK = { name: '', url: '', headers: '' };
const HEADER = /^([\w-]+):\s*([ -~]+)$/;

const linesIn = (text: string) => text.split('\n').flatMap((line) => line.trim() || []);

function store({ name, url, headers }: typeof BLANK): Promise<void> {
  const pairs = linesIn(headers).map((line) => HEADER.exec(line)?.slice(1) ?? []);
  const server = { url: url.trim(), headers: Object.fromEntries(pairs) };
  return config.update((now) => ({ ...now, mcpServers: { ...now.mcpServers, [name]: server } }));
}

async function toolsOf(name: string, server: Server): Promise<string[]> {
  const complaints: string[] = [];
  const transports = { [name]: () => httpTransport(server) };
  const { tools, close } = await mount(transports, (text) => complaints.push(text), new AbortController().signal);
  await close();
  if (tools.length === 0 && complaints[0])
    throw new SurefootError('failed', complaints[0], { cause: 'server-unusable', about: { name } });
  return tools.map(({ tool }) => tool.id);
}

export function Servers() {
  const words = useWords().servers;
  const { mcpServers } = useCell(config);
  const [typed, setTyped] = useState(BLANK);
  const { run, error } = useAction(() => store(typed).then(() => setTyped(BLANK)));
  const field = (key: keyof typeof BLANK, isGood: (text: string) => boolean) => ({
    label: words[key].label,
    value: typed[key],
    validate: (text: string) => (isGood(text) ? null : words[key].rule),
    onChange: (text: string) => setTyped({ ...typed, [key]: text }),
  });
  return (
    <>
      <Items none={words.none}>
        {Object.entries(mcpServers).flatMap(([name, server]) =>
          'url' in server ? <StoredServer key={JSON.stringify([name, server])} name={name} server={server} /> : [],
        )}
      </Items>
      <Form onSubmit={run}>
        <div className="pair">
          <TextField {...field('name', (name) => /^[a-z\d][\w-]{0,23}$/i.test(name))} placeholder="notes" />
          <TextField
            {...field('url', (url) => /^\s*https?:\/\//.test(url) && URL.canParse(url))}
            placeholder="https://example.com/mcp"
          />
        </div>
        <TextField
          {...field('headers', (text) => linesIn(text).every((line) => HEADER.test(line)))}
          hint={words.headersHint}
          rows={2}
          placeholder="Authorization: Bearer …"
        />
        <Failure error={error} />
        <div className="row">
          <Button type="submit">{Object.hasOwn(mcpServers, typed.name) ? words.replace : words.add}</Button>
        </div>
      </Form>
    </>
  );
}

function StoredServer({ name, server }: { name: string; server: Server }) {
  const words = useWords().servers;
  const { run, isPending, result, error } = useAction(() => toolsOf(name, server));
  return (
    <Item
      title={name}
      // The path may hold a key.
      detail={[new URL(server.url).origin, ...Object.keys(server.headers ?? {})].join(' · ')}
      removal={words.remove(name)}
      onRemove={() => config.update((now) => ({ ...now, mcpServers: without(now.mcpServers, name) }))}
      action={
        <Button aria-label={`${words.test} ${name}`} isPending={isPending} onPress={() => run()}>
          {words.test}
        </Button>
      }
    >
      <Failure error={error} />
      {result && (
        <Notice tone="good">
          <p>{words.offers(result.length)}</p>
          <Technical lines={result} />
        </Notice>
      )}
    </Item>
  );
}
