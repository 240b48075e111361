import { onTestFinished, test } from 'vitest';
import { coldCli } from '../cli/hooks.js';
import { PAYMENT, usePanel } from '../extension/support.js';
import { PATIENT } from '../support/cli.js';
import { shoot } from './shoot.js';

const rig = usePanel();

test('pairing, a connected program, and its question', async () => {
  const cli = coldCli();
  const options = await rig.extension.openOptions();
  const shootOptions = async (name) => {
    await options.truth(
      "for (const each of document.querySelectorAll('section:not(#programs)')) each.style.display = 'none'",
    );
    await shoot(options, name, { width: 900, height: 480 });
  };
  await options.press('Pair with this computer');
  await shootOptions('bridge-code');
  const code = await options.truth("document.querySelector('#programs input').value");
  await cli.pipe(code, 'pair', '--user-data-dir', rig.extension.userDataDir, ...PATIENT);
  await cli.must('--extension', 'open', rig.site.page(PAYMENT));
  await shootOptions('bridge-connected');
  await shoot(rig.panel, 'bridge-panel');
  const { child } = cli.start('click', 'text=Pay now', ...PATIENT);
  onTestFinished(() => void child.kill());
  await shoot(await rig.extension.pageNamed('approve'), 'bridge-approval', { width: 440, height: 520 });
});
