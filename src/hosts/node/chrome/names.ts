// The browsers that `--browser` knows by name, and where each system keeps them.

export const CHANNELS = ['stable', 'beta', 'dev', 'canary'] as const;
export type Channel = (typeof CHANNELS)[number];

export interface Places {
  commands: string[];
  linux: string;
  /** The name of the application, and of the program in it. */
  mac: string;
  /** Under one of the folders for programs. */
  windows: string[];
}

const chrome = (command: string, folder: string, mac: string, windows: string): Places => ({
  commands: [`google-chrome-${command}`, ...(command === 'stable' ? ['google-chrome'] : [])],
  linux: `/opt/google/${folder}/chrome`,
  mac,
  windows: ['Google', windows, 'Application', 'chrome.exe'],
});

const edge = (command: string, folder: string, mac: string, windows: string): Places => ({
  commands: [`microsoft-edge-${command}`, ...(command === 'stable' ? ['microsoft-edge'] : [])],
  linux: `/opt/microsoft/${folder}/msedge`,
  mac,
  windows: ['Microsoft', windows, 'Application', 'msedge.exe'],
});

/** A channel stands for the Chrome for Testing that `surefoot install` has downloaded from it. */
export const BROWSERS = {
  chrome: chrome('stable', 'chrome', 'Google Chrome', 'Chrome'),
  'chrome-beta': chrome('beta', 'chrome-beta', 'Google Chrome Beta', 'Chrome Beta'),
  'chrome-dev': chrome('unstable', 'chrome-unstable', 'Google Chrome Dev', 'Chrome Dev'),
  'chrome-canary': chrome('canary', 'chrome-canary', 'Google Chrome Canary', 'Chrome SxS'),
  chromium: {
    commands: ['chromium', 'chromium-browser'],
    linux: '/usr/lib/chromium/chromium',
    mac: 'Chromium',
    windows: ['Chromium', 'Application', 'chrome.exe'],
  },
  edge: edge('stable', 'msedge', 'Microsoft Edge', 'Edge'),
  'edge-beta': edge('beta', 'msedge-beta', 'Microsoft Edge Beta', 'Edge Beta'),
  'edge-dev': edge('dev', 'msedge-dev', 'Microsoft Edge Dev', 'Edge Dev'),
  'edge-canary': edge('canary', 'msedge-canary', 'Microsoft Edge Canary', 'Edge SxS'),
  cft: 'stable',
  'cft-beta': 'beta',
  'cft-dev': 'dev',
  'cft-canary': 'canary',
} satisfies Record<string, Places | Channel>;

export type BrowserName = keyof typeof BROWSERS;
export const BROWSER_NAMES = Object.keys(BROWSERS) as BrowserName[];

/** Also reads the spellings of other tools, such as `chrome-stable` and `msedge`. */
export function browserNamed(spelling: string): BrowserName | undefined {
  const name = spelling
    .toLowerCase()
    .replace(/^msedge/, 'edge')
    .replace(/-stable$/, '');
  return BROWSER_NAMES.find((each) => each === name);
}

export const isPath = (browser: string) => /[/\\]/.test(browser);

export const downloadName = (channel: Channel) => (channel === 'stable' ? 'cft' : `cft-${channel}`);
