import { z } from 'zod';
import { advise, command } from '../../contracts/advice.ts';
import { usageError } from '../../contracts/errors.ts';
import { emulationPlan } from '../../driver/actions/emulate.ts';
import { DEVICES, type Device, deviceNamed } from '../../driver/tab/devices.ts';
import { type EmulationSettings, OTHER_DEVICE } from '../../driver/tab/emulation.ts';
import { quote } from '../../text/text.ts';
import { resultOfOutcome } from '../reply.ts';
import { spell } from '../spell.ts';
import { defineTool } from '../tool.ts';

const side = z.int().min(100).max(8000).optional();

const emulate = z.strictObject({
  do: z.literal('emulate'),
  device: z.string().optional().describe('a phone or a tablet, such as "iPhone 17" or "Pixel 9"'),
  colorScheme: z.enum(['light', 'dark']).optional().describe('what the page is told that the user prefers'),
  offline: z.boolean().optional().describe('cut the network'),
  online: z.boolean().optional().describe('give it back'),
  reset: z.boolean().optional().describe('lift all settings, the size too'),
});
const resize = z.strictObject({
  do: z.literal('resize'),
  width: side,
  height: side,
  reset: z.boolean().optional().describe("go back to the window's or the device's size"),
});

interface Change {
  settings: EmulationSettings;
  /** What was done, in the past tense. */
  summaries: string[];
}

export const pageEmulate = defineTool({
  id: 'page_emulate',
  description:
    'Resize the viewport, or emulate a device, a colour scheme or being offline, in every tab; with no setting, say what is in force. Not needed to reach what is off screen.',
  parameters: z.discriminatedUnion('do', [emulate, resize]),
  pack: 'debug',
  risk: 'act',
  permissions: ['browser'],
  commands: [
    spell(resize, 'resize [WIDTH] [HEIGHT]', 'Set the size of the viewport, in CSS pixels'),
    spell(emulate, 'emulate', 'Emulate a device, a colour scheme or being offline', { device: 'NAME' }),
  ],

  async execute(asked, context) {
    const { settings, summaries } = asked.do === 'resize' ? resizing(asked) : emulating(asked);
    const { emulation } = await context.session();
    if (summaries.length === 0)
      return { exit: 0, lines: [describe(emulation.settings)], data: { emulation: dataOf(emulation.settings) } };
    const result = resultOfOutcome(
      await context.act({ name: asked.do, plan: emulationPlan(emulation, settings, summaries.join(', ')) }),
    );
    return { ...result, hints: [OTHER_DEVICE], data: { ...result.data, emulation: dataOf(emulation.settings) } };
  },
});

function resizing({ width, height, reset }: z.infer<typeof resize>): Change {
  if (reset && !width && !height) return { settings: { size: undefined }, summaries: ['reset the size'] };
  if (!reset && width && height)
    return { settings: { size: { width, height } }, summaries: [`resized to ${width}×${height}`] };
  throw usageError(
    'resize needs either WIDTH and HEIGHT, or --reset',
    advise`Write it as ${command('resize 1024 768')}.`,
  );
}

function emulating({ device: name, colorScheme, offline, online, reset }: z.infer<typeof emulate>): Change {
  if (offline && online) throw usageError('--offline and --online contradict each other', 'Give one of them.');
  const change: Change = { settings: {}, summaries: [] };
  const add = (settings: EmulationSettings, summary: string) => {
    Object.assign(change.settings, settings);
    change.summaries.push(summary);
  };
  if (reset)
    add({ device: undefined, size: undefined, colorScheme: undefined, offline: undefined }, 'reset the emulation');
  const device = name === undefined ? undefined : findDevice(name);
  if (device) add({ device, size: undefined }, `emulated ${device.name}`);
  if (colorScheme) add({ colorScheme }, `set the colour scheme to ${colorScheme}`);
  if (offline) add({ offline }, 'went offline');
  else if (online || offline === false) add({ offline: undefined }, 'went online');
  return change;
}

function findDevice(name: string): Device {
  const device = deviceNamed(name);
  if (device) return device;
  throw usageError(
    `there is no device ${quote(name, 60)}`,
    `The devices are ${DEVICES.map((each) => each.name).join(', ')}.`,
  );
}

function dataOf({ device, size, colorScheme, offline }: EmulationSettings) {
  const { width, height } = size ?? device ?? {};
  return { device: device?.name, width, height, colorScheme, offline: offline === true };
}

function describe(settings: EmulationSettings): string {
  const { device, width, height, colorScheme, offline } = dataOf(settings);
  const parts = [device, width && `${width}×${height}`, colorScheme, offline && 'offline'].filter(Boolean);
  return parts.length > 0 ? `in force: ${parts.join(', ')}` : 'nothing is emulated';
}
