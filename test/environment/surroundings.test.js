import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from '../../src/commands/parse.ts';
import { coldCli } from '../cli/hooks.js';
import { PATIENT, until } from '../support/cli.js';
import { serve } from '../support/server.js';

const REPORTER = `<script>
  const early = self.early;
  navigator.geolocation.getCurrentPosition(({ coords }) => fetch('/report?' + new URLSearchParams({
    from: location.pathname, early, language: navigator.language, number: 1234.5.toLocaleString(), hour: new Date(0).getHours(),
    place: [coords.latitude, coords.longitude], notifications: Notification.permission, agent: navigator.userAgent })));
</script>`;

test('they hold in every tab and frame, through `emulate` and a crash', async () => {
  const reports = [];
  const site = await serve(({ path, query, request: { headers } }) => {
    if (path !== '/report')
      return path === '/'
        ? `${REPORTER}<iframe allow="geolocation" src="${site.otherOrigin}/frame"></iframe>`
        : REPORTER;
    reports.push({
      ...query,
      sentLanguage: headers['accept-language'].split(',')[0],
      sentAgent: headers['user-agent'],
    });
    return {};
  });
  const reported = (count) => until(`${count} reports have come`, () => reports.length === count);
  const cli = coldCli();
  writeFileSync(join(cli.folder, 'early.js'), "self.early = 'yes'");
  const flags =
    '--locale de-DE --timezone asia/tokyo --geolocation -33.9,151.2 --grant notifications --user-agent Probe/1';
  await cli.must(
    ...flags.split(' '),
    '--init-script',
    'early.js',
    '--browser-arg=--js-flags=--expose-gc',
    'open',
    site.origin,
  );
  expect(await cli.truth('typeof gc')).toBe('function');
  await reported(2);
  await cli.must('emulate', '--device', 'Pixel 9');
  await cli.must('open', `${site.origin}/phone`, '--new-tab');
  await reported(3);
  await cli.must('emulate', '--reset');
  await cli.must('open', `${site.origin}/reset`);
  await reported(4);

  const { owner } = JSON.parse(readFileSync(join(cli.home, 'sessions/default/session.json'), 'utf8'));
  process.kill(Number.parseInt(owner, 10), 'SIGKILL');
  await cli.must('open', `${site.origin}/again`);
  await reported(5);
  expect(reports.map(({ from }) => from).sort()).toEqual(['/', '/again', '/frame', '/phone', '/reset']);
  for (const { from, ...seen } of reports) {
    expect(seen, from).toEqual({
      early: 'yes',
      language: 'de-DE',
      sentLanguage: 'de-DE',
      number: '1.234,5',
      hour: '9',
      place: '-33.9,151.2',
      notifications: 'granted',
      agent: 'Probe/1',
      sentAgent: 'Probe/1',
    });
  }
  expect((await cli.run('--locale', 'fr', 'snapshot', ...PATIENT)).exit).toBe(2);
  await cli.must('--locale', 'de-DE', 'snapshot');
});

test('going offline and back leaves the network as slow as the user made it', async () => {
  const [site, cli] = [await serve(() => '<h1>Slow</h1>'), coldCli()];
  await cli.must('--throttle', 'slow-3g', 'open', site.origin);
  await cli.must('emulate', '--offline');
  await cli.must('emulate', '--online');
  expect(await cli.truth('navigator.connection.effectiveType')).toMatch(/2g|3g/);
});

test.each([
  ['--locale', 'de_DE.UTF-8'],
  ['--timezone', 'Berlin'],
  ['--geolocation', '91,0'],
  ['--grant', 'everything'],
  ['--user-agent', 'a\r\nCookie: b'],
  ['--throttle', 'toString'],
  ['--browser-arg', '--user-data-dir=/tmp'],
  ['--cdp-header', 'Key: without-an-address'],
  ['--extension', '--passkeys'],
  ['--extension', '--cdp=9222'],
  ['--cdp=9222', '--grant=camera'],
])('%s %j is wrong usage', (...flags) => {
  expect(() => parse([...flags, 'snapshot'])).toThrow(expect.objectContaining({ code: 'usage' }));
});
