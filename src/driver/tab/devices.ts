import type { Protocol } from 'devtools-protocol';

/** A phone or a tablet, held upright. The size is its screen's, in CSS pixels. */
export interface Device {
  name: string;
  width: number;
  height: number;
  scale: number;
  kind: 'iPhone' | 'iPad' | 'Android phone' | 'Android tablet';
}

export const DEVICES: Device[] = [
  { name: 'iPhone SE', width: 375, height: 667, scale: 2, kind: 'iPhone' },
  { name: 'iPhone 15', width: 393, height: 852, scale: 3, kind: 'iPhone' },
  { name: 'iPhone 16', width: 393, height: 852, scale: 3, kind: 'iPhone' },
  { name: 'iPhone 17', width: 402, height: 874, scale: 3, kind: 'iPhone' },
  { name: 'iPhone 17 Pro Max', width: 440, height: 956, scale: 3, kind: 'iPhone' },
  { name: 'Pixel 8', width: 412, height: 915, scale: 2.625, kind: 'Android phone' },
  { name: 'Pixel 9', width: 412, height: 923, scale: 2.625, kind: 'Android phone' },
  { name: 'Galaxy S24', width: 360, height: 780, scale: 3, kind: 'Android phone' },
  { name: 'iPad Mini', width: 744, height: 1133, scale: 2, kind: 'iPad' },
  { name: 'iPad Air', width: 820, height: 1180, scale: 2, kind: 'iPad' },
  { name: 'iPad Pro 13', width: 1032, height: 1376, scale: 2, kind: 'iPad' },
  { name: 'Galaxy Tab S9', width: 800, height: 1280, scale: 2, kind: 'Android tablet' },
];

/** Capitals, spaces and dashes do not count. */
export function deviceNamed(name: string): Device | undefined {
  const bare = (text: string) => text.toLowerCase().replace(/[\s_-]/g, '');
  return DEVICES.find((device) => bare(device.name) === bare(name));
}

/** How the device's own browser introduces itself. Safari sends no client hints. */
export function identityOf({ name, kind }: Device, chrome: string): Protocol.Emulation.SetUserAgentOverrideRequest {
  if (kind === 'iPhone' || kind === 'iPad') {
    const system = `${kind}; CPU ${kind === 'iPhone' ? 'iPhone ' : ''}OS 18_6 like Mac OS X`;
    return {
      userAgent: `Mozilla/5.0 (${system}) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/26.0 Mobile/15E148 Safari/604.1`,
      platform: kind,
    };
  }
  const mobile = kind === 'Android phone';
  return {
    // Chrome names the same system and model on every Android device, and tells the real ones only in its hints.
    userAgent: `Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/${chrome}.0.0.0 ${mobile ? 'Mobile ' : ''}Safari/537.36`,
    platform: 'Linux armv81',
    userAgentMetadata: {
      brands: ['Chromium', 'Google Chrome'].map((brand) => ({ brand, version: chrome })),
      platform: 'Android',
      platformVersion: '15.0.0',
      architecture: '',
      model: name,
      mobile,
    },
  };
}
