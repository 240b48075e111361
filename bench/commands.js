// What one command costs: inside the daemon, in the client, and from cold.
import { startProcess } from '../test/support/cli.js';
import { inDaemon, msOf, repeat, timed } from './measure.js';

const WARM = { runs: 50, warmUp: 5 };
const COLD = { runs: 7, warmUp: 1 };

const COUNTER = `
  <title>Counter</title>
  <label>Name <input></label>
  <button onclick="total.textContent = 'Pressed ' + ++total.dataset.count + ' times'">Count</button>
  <p id="total" data-count="0">Not pressed</p>`;

export async function daemonTimes(cli, site) {
  const page = await cli.must('open', site.page(COUNTER));
  const [button, field] = [page.ref('button "Count"'), page.ref('textbox "Name"')];
  const times = (pattern, argvOf) =>
    repeat(WARM, async (index) => msOf(await inDaemon(cli, ...argvOf(index + 1)), pattern));

  const clicks = await times(/^verified:/, (nth) => ['click', button, '--expect-text', `Pressed ${nth} times`]);
  const bareClicks = await times(/^changed:.*Pressed/s, () => ['click', button]);
  const fills = await times(/^verified:/, (nth) => ['fill', field, `Customer ${nth}`]);
  const snapshots = await times(/button "Count"/, () => ['snapshot']);
  return [
    { name: 'click, verified, in the daemon', unit: 'ms', samples: clicks },
    { name: 'click, no expectation, in the daemon', unit: 'ms', samples: bareClicks },
    { name: 'fill, verified, in the daemon', unit: 'ms', samples: fills },
    { name: 'snapshot, in the daemon', unit: 'ms', samples: snapshots },
  ];
}

/** A command that lacks its argument makes the whole round trip, and the daemon only parses it. */
export async function clientTimes(cli, site) {
  await cli.must('open', site.page(COUNTER));
  const bareNode = () => startProcess([process.execPath, '-e', '0'], { cwd: cli.folder, env: cli.env }).reply;
  const pairs = await repeat(WARM, async () => ({
    bare: msOf(await timed(bareNode), /^$/),
    client: msOf(await timed(() => cli.run('click')), /^error: click needs TARGET/),
  }));
  const added = pairs.map(({ bare, client }) => client / bare - 1);
  return [
    { name: 'node -e 0', unit: 'ms', samples: pairs.map(({ bare }) => bare) },
    { name: 'client, with a round trip', unit: 'ms', samples: pairs.map(({ client }) => client) },
    { name: 'what the client adds to node -e 0', unit: '×', samples: added },
  ];
}

export async function coldTimes(cli, site) {
  const page = site.page(COUNTER);
  const samples = await repeat(COLD, async () => {
    const opened = await timed(() => cli.must('open', page));
    await cli.must('stop');
    return msOf(opened, /button "Count"/);
  });
  return [{ name: 'open from cold: client, daemon, browser', unit: 'ms', samples }];
}
