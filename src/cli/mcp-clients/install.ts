// `surefoot mcp install`. It changes another program's settings, so it is the user's alone, and no tool.
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { MCP_CLIENT_NAMES } from '../../commands/mcp.ts';
import { packsOf } from '../../commands/packs.ts';
import { SurefootError, usageError } from '../../contracts/errors.ts';
import { EXIT } from '../../contracts/verdicts.ts';
import { causeOf, codeOf } from '../../system/files.ts';
import { writeOutput } from '../../system/output-file.ts';
import { quote } from '../../text/text.ts';
import type { Result } from '../../tools/tool.ts';
import type { CommandContext } from '../handler.ts';
import { MCP_CLIENTS, type McpClient } from './clients.ts';
import type { Table } from './formats.ts';
import { settingOf } from './setting.ts';

const NAME = 'surefoot';
const BOM = '\ufeff';

export async function installInClient(context: CommandContext): Promise<Result> {
  const [given = ''] = context.operands;
  const name = MCP_CLIENT_NAMES.find((each) => each === given.toLowerCase());
  if (!name)
    throw usageError(
      `there is no client ${quote(given, 40)}`,
      `Use ${MCP_CLIENT_NAMES.join(', ')}. For another, \`surefoot mcp install cursor --print\` shows the usual form.`,
    );
  // A wrong pack would otherwise show only as a server that fails to start.
  packsOf(context.flags);
  const client = MCP_CLIENTS[name];
  const path = client.file(context.callerProcess.env);
  const serverOf = (old?: Table) => settingOf(context, { ...(client.isTyped && { type: 'stdio' }), ...old });
  if (context.flags.print) {
    const { format, key } = client;
    const setting = format.withServer(format.blank, key, NAME, serverOf()).trimEnd();
    return { exit: EXIT.ok, lines: setting.split('\n'), data: { path, setting, changed: false } };
  }

  const changed = await rewrite(path, (text) => withSurefoot(text, client, serverOf)).catch((error) => {
    throw new SurefootError('failed', `${path} is left as it was: ${causeOf(error)}`, {
      next: `Mend that and run this again, or add by hand what \`surefoot mcp install ${name} --print\` shows.`,
    });
  });
  const line = changed ? `set up in ${path}. Restart ${client.title} to use it.` : `already set up in ${path}`;
  return { exit: EXIT.ok, lines: [line], data: { path, changed } };
}

/** Says whether the text has changed. A new file is private, since a client may keep keys in it. */
async function rewrite(path: string, edit: (text: string) => string): Promise<boolean> {
  const bytes = await readFile(path).catch((error) => (codeOf(error) === 'ENOENT' ? undefined : Promise.reject(error)));
  const whole = bytes?.toString() ?? '';
  if (bytes && !bytes.equals(Buffer.from(whole))) throw new Error('it is not in UTF-8');
  const start = whole.startsWith(BOM) ? BOM : '';
  const edited = start + edit(whole.slice(start.length));
  if (edited === whole) return false;
  await mkdir(dirname(path), { recursive: true });
  await writeOutput(path, (draft) => writeFile(draft, edited), { secret: !bytes });
  return true;
}

/** The new text is read again, and must say exactly what the old one did, but for our server. */
function withSurefoot(found: string, { format, key }: McpClient, serverOf: (old: Table) => Table): string {
  const text = found.trim() ? found : format.blank;
  // A parser's tables may have no prototype, and would then equal none of ours.
  const read = (source: string) => tableOf(structuredClone(format.parse(source)), 'its content');
  const settings = read(text);
  const servers = tableOf(settings[key], key);
  const old = tableOf(servers[NAME], `${key}.${NAME}`);
  if (Object.keys(old).some((field) => /url$/i.test(field))) throw new Error(`it has a server "${NAME}" over HTTP`);
  tableOf(old.env, `${key}.${NAME}.env`);
  const server = serverOf(old);
  if (isDeepStrictEqual(server, old)) return text;

  const edited = format.withServer(text, key, NAME, server);
  try {
    if (isDeepStrictEqual(read(edited), { ...settings, [key]: { ...servers, [NAME]: server } })) return edited;
  } catch {
    // The mistake would be in our text, not in the user's.
  }
  throw new Error(`its ${key} are written in a way that Surefoot cannot edit`);
}

function tableOf(value: unknown = {}, what = ''): Table {
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value as Table;
  throw new Error(`${what} is not a table of settings`);
}
