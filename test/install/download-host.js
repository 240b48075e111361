import { once } from 'node:events';
import { createServer } from 'node:http';
import { crc32 } from 'node:zlib';
import { onTestFinished } from 'vitest';
import { WORKING_BROWSER } from './machine.js';

export const VERSION = '150.0.1.2';

/** A loopback mirror of Chrome for Testing. `send` decides how the archive is delivered. */
export async function downloadHost({
  channel = 'STABLE',
  version = VERSION,
  browser = WORKING_BROWSER,
  files,
  send,
} = {}) {
  const archive = zip({ 'chrome-linux64/chrome': `#!/bin/sh\n${browser}\n`, ...files });
  const server = createServer((request, response) => {
    if (request.url === `/LATEST_RELEASE_${channel}`) return response.end(`${version}\n`);
    if (request.url !== `/${VERSION}/linux64/chrome-linux64.zip`) return response.writeHead(404).end();
    return send ? send(response, archive) : response.end(archive);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** An uncompressed archive of executable files. */
function zip(files) {
  const entries = [];
  const directory = [];
  for (const [path, text] of Object.entries(files)) {
    const [name, data] = [Buffer.from(path), Buffer.from(text)];
    const offset = Buffer.concat(entries).length;
    const header = [u16(20, 0, 0, 0, 0), u32(crc32(data), data.length, data.length), u16(name.length, 0)];
    entries.push(u32(0x04034b50), ...header, name, data);
    directory.push(u32(0x02014b50), u16(0x0314), ...header, u16(0, 0, 0), u32(0o100755 * 0x10000, offset), name);
  }
  const [body, index] = [Buffer.concat(entries), Buffer.concat(directory)];
  const count = Object.keys(files).length;
  return Buffer.concat([body, index, u32(0x06054b50), u16(0, 0, count, count), u32(index.length, body.length), u16(0)]);
}

const u16 = (...values) => Buffer.from(Uint16Array.from(values).buffer);
const u32 = (...values) => Buffer.from(Uint32Array.from(values).buffer);
