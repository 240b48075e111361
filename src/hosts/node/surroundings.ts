// The surroundings of a session's pages, as a caller says them.
import { readFileSync } from 'node:fs';
import type { Protocol } from 'devtools-protocol';
import { usageError } from '../../contracts/errors.ts';
import { NETWORKS, type Surroundings } from '../../driver/tab/surroundings.ts';
import { causeOf } from '../../system/files.ts';
import { decodeText } from '../../text/encoding.ts';
import { quote } from '../../text/text.ts';
import type { Flag } from '../../tools/tool.ts';

/** Each field has the name of its flag. */
export interface SurroundingsChoice {
  locale?: string | undefined;
  timezone?: string | undefined;
  geolocation?: string | undefined;
  grant?: string[] | undefined;
  'user-agent'?: string | undefined;
  throttle?: string | undefined;
  'init-script'?: string[] | undefined;
  'browser-arg'?: string[] | undefined;
  'ignore-https-errors'?: boolean | undefined;
  passkeys?: boolean | undefined;
  webmcp?: boolean | undefined;
}

export const SURROUNDINGS_FLAGS: (Flag & { name: keyof SurroundingsChoice })[] = [
  { name: 'locale', operands: ['TAG'], help: 'the language and formats that pages see, such as de-DE' },
  { name: 'timezone', operands: ['ZONE'], help: 'their time zone, such as Europe/Berlin' },
  { name: 'geolocation', operands: ['LAT,LON'], help: 'their location, which they may then read' },
  { name: 'grant', operands: ['PERMISSION'], help: 'give every page this, such as notifications', repeats: true },
  { name: 'user-agent', operands: ['TEXT'], help: 'what the browser calls itself' },
  { name: 'throttle', operands: ['NETWORK'], help: `slow the network to ${Object.keys(NETWORKS).join(', ')}` },
  { name: 'init-script', operands: ['FILE'], help: "run this in every document, before the page's own", repeats: true },
  { name: 'browser-arg', operands: ['ARG'], help: 'start the browser with this switch too', repeats: true },
  { name: 'ignore-https-errors', operands: [], help: 'trust any certificate, as for a development server' },
  { name: 'passkeys', operands: [], help: 'make and use passkeys in a virtual authenticator' },
  { name: 'webmcp', operands: [], help: 'let every page offer WebMCP tools' },
];

/** By their names in the Permissions API. */
const PERMISSIONS: Record<string, Protocol.Browser.PermissionType[]> = {
  camera: ['videoCapture'],
  'clipboard-read': ['clipboardReadWrite'],
  geolocation: ['geolocation'],
  'local-fonts': ['localFonts'],
  microphone: ['audioCapture'],
  midi: ['midi', 'midiSysex'],
  notifications: ['notifications'],
  'persistent-storage': ['durableStorage'],
  'storage-access': ['storageAccess'],
};

/** Surefoot needs these as they are, or has a flag of its own that keeps its records right. */
const OWN_SWITCHES = /^--(remote-debugging-pipe|user-data-dir|proxy-server|headless)(=|$)/;

const accepts = (use: () => unknown): boolean => {
  try {
    use();
    return true;
  } catch {
    return false;
  }
};

function placeOf(text: string): Surroundings['geolocation'] {
  const [, latitude, longitude] = (/^\s*(-?\d+(?:\.\d+)?)\s*,\s*(-?\d+(?:\.\d+)?)\s*$/.exec(text) ?? []).map(Number);
  if (latitude === undefined || longitude === undefined) return undefined;
  return Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180 ? { latitude, longitude } : undefined;
}

/** For each flag that takes text: whether a text will do, and what to give instead. */
const RULES: { [Name in keyof SurroundingsChoice]?: [(text: string) => boolean, string] } = {
  locale: [(tag) => accepts(() => new Intl.Locale(tag)), 'Give a language tag such as de-DE.'],
  timezone: [
    (timeZone) => /^[a-z]/i.test(timeZone) && accepts(() => new Intl.DateTimeFormat('en', { timeZone })),
    'Give a name such as Europe/Berlin or UTC.',
  ],
  geolocation: [(text) => placeOf(text) !== undefined, 'Give a latitude and a longitude, as in 52.52,13.405.'],
  grant: [(name) => Object.hasOwn(PERMISSIONS, name), `Give one of ${Object.keys(PERMISSIONS).join(', ')}.`],
  'user-agent': [(text) => /^[ -~]+$/.test(text), 'Give one line of ASCII.'],
  throttle: [(name) => Object.hasOwn(NETWORKS, name), `Give one of ${Object.keys(NETWORKS).join(', ')}.`],
  'browser-arg': [
    (arg) => /^--\w/.test(arg) && !OWN_SWITCHES.test(arg),
    'Write it as --browser-arg=--disable-webgl. For a profile, a proxy or a window, use --profile, --proxy or --headed.',
  ],
};

export function checkSurroundings(choice: SurroundingsChoice): void {
  for (const [name, [isUsable, next]] of Object.entries(RULES)) {
    const texts = [choice[name as keyof SurroundingsChoice] ?? []].flat().map(String);
    const wrong = texts.find((text) => !isUsable(text));
    if (wrong !== undefined) throw usageError(`--${name} cannot use ${quote(wrong, 80)}`, next);
  }
}

/** Those of a choice's fields that are about the surroundings, and are set. */
export function surroundingsIn(choice: SurroundingsChoice = {}): SurroundingsChoice {
  return Object.fromEntries(SURROUNDINGS_FLAGS.flatMap(({ name }) => (choice[name] ? [[name, choice[name]]] : [])));
}

export function permissionsOf({ grant = [], geolocation }: SurroundingsChoice): Protocol.Browser.PermissionType[] {
  return [...grant, ...(geolocation ? ['geolocation'] : [])].flatMap((name) => PERMISSIONS[name] ?? []);
}

/** A service worker's requests belong to no tab, so the whole browser is told about certificates too. */
export function switchesOf(choice: SurroundingsChoice): string[] {
  const given = choice['browser-arg'] ?? [];
  // Chrome heeds only the last list of features.
  const features = given.findLast((arg) => arg.startsWith('--enable-features='));
  return [
    ...(choice['ignore-https-errors'] ? ['--ignore-certificate-errors'] : []),
    ...given,
    ...(choice.webmcp ? [features ? `${features},WebMCP` : '--enable-features=WebMCP'] : []),
  ];
}

export function surroundingsOf(choice: SurroundingsChoice): Surroundings {
  const { locale, timezone: timeZone, geolocation } = choice;
  return {
    locale: locale && new Intl.Locale(locale).baseName,
    timezone: timeZone && new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone,
    geolocation: geolocation === undefined ? undefined : placeOf(geolocation),
    userAgent: choice['user-agent'],
    network: choice.throttle as Surroundings['network'],
    initScripts: choice['init-script']?.map(scriptIn),
    ignoresHttpsErrors: choice['ignore-https-errors'],
  };
}

function scriptIn(path: string): string {
  try {
    return decodeText(readFileSync(path));
  } catch (error) {
    throw usageError(`--init-script cannot read ${quote(path, 200)}: ${causeOf(error)}`, 'Give a JavaScript file.');
  }
}
