import { afterAll, beforeAll, expect, test } from 'vitest';
import { startSite } from '../../fixtures/server/site.js';
import { createCli, until } from '../support/cli.js';

let cli;
let site;

beforeAll(async () => {
  cli = createCli();
  site = await startSite();
});

afterAll(async () => {
  await cli.close();
  await site.close();
});

const printed = ({ output }, text) => until(`it prints ${text}`, () => output.stdout.includes(text));

test('both logs stream beside other commands, from the start of the session to its end', async () => {
  const messages = cli.start('console', '--follow', '--filter', 'said');
  const url = site.page(`<script>console.log('said at first')</script>
    <button onclick="console.log('said later'); fetch('/lab/save?status=422&body=no', { method: 'POST' })">Go</button>`);
  await cli.must('open', url);
  await printed(messages, 'said at first');
  const requests = cli.start('network', '--follow', '--show-body');
  await printed(requests, '200 document');
  await cli.run('click', 'text=Go', '--timeout', '45s');
  await Promise.all([printed(messages, 'said later'), printed(requests, '< | no')]);

  const timed = await cli.run('console', '--follow', '--clear', '--json', '--timeout', '2s');
  expect([timed.exit, JSON.parse(timed.stdout)]).toEqual([0, { exit: 0, stopped: 'time ran out' }]);

  requests.child.kill('SIGINT');
  expect((await requests.reply).stdout.match(/POST \S+ 422/g)).toHaveLength(1);
  await cli.must('stop');
  expect(await messages.reply).toMatchObject({
    exit: 0,
    stdout: `page ${url}\n  log "said at first"\n  log "said later"\nstopped following: the browser has gone\n`,
  });
});
