// Decodes a video in Chrome, as a colleague's player would, and tells what each frame shows.
import { readFileSync } from 'node:fs';
import { BufferSource, EncodedPacketSink, Input, WEBM } from 'mediabunny';

/** The caption and the address are above the page. */
const PAGE_TOP = 128;

/**
 * Each frame has `ground`, the colour at the foot of the page; `badge`, that of the verdict; `captionEnd`, how far its first
 * line reaches; and for each other colour its first pixel in the page, if it has any.
 */
export async function watch(browser, site, path) {
  const file = readFileSync(path);
  const track = await new Input({ source: new BufferSource(file), formats: [WEBM] }).getPrimaryVideoTrack();
  const chunks = [];
  for await (const { type, microsecondTimestamp, data } of new EncodedPacketSink(track).packets())
    chunks.push({ type, timestamp: microsecondTimestamp, data: Buffer.from(data).toString('base64') });
  const film = JSON.stringify({ chunks, config: await track.getDecoderConfig(), top: PAGE_TOP });
  await browser.open(
    site.page(`<video hidden muted src="data:video/webm;base64,${file.toString('base64')}"></video>
      <script>const film = ${film}; ${decode}</script>`),
  );
  const ask = async (script) => (await browser.call('page_eval', { script })).value;
  const { seconds, count } = await ask('decode(film)');
  const frames = [];
  while (frames.length < count) frames.push(...(await ask(`shown.slice(${frames.length}, ${frames.length + 25})`)));
  return { seconds, frames };
}

async function decode({ chunks, config, top }) {
  const COLOURS = {
    white: [255, 255, 255],
    yellow: [255, 255, 160],
    blue: [160, 200, 255],
    black: [0, 0, 0],
    magenta: [255, 0, 255],
    cyan: [0, 255, 255],
    good: [98, 210, 143],
    bad: [255, 143, 133],
    plain: [170, 178, 192],
  };
  const { codedWidth: width, codedHeight: height } = config;
  const pen = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  const describe = (frame) => {
    pen.drawImage(frame, 0, 0);
    frame.close();
    const { data } = pen.getImageData(0, 0, width, height);
    const is = ([red, green, blue], x, y, within) => {
      const at = 4 * (y * width + x);
      return Math.abs(data[at] - red) + Math.abs(data[at + 1] - green) + Math.abs(data[at + 2] - blue) < within;
    };
    const colourAt = (x, y, names) => names.find((name) => is(COLOURS[name], x, y, 45));
    const firstOf = (colour) => {
      for (let y = top; y < height; y += 2)
        for (let x = 0; x < width; x += 2)
          if (is(colour, x, y, colour === COLOURS.black ? 30 : 120)) return { x, y: y - top };
      return undefined;
    };
    let captionEnd = width - 1;
    while (captionEnd > 0 && data[4 * (28 * width + captionEnd) + 1] < 90) captionEnd--;
    return {
      ground: colourAt(width / 2, height - 30, ['white', 'yellow', 'blue']),
      badge: colourAt(22, 26, ['good', 'bad', 'plain']),
      captionEnd,
      ...Object.fromEntries(['black', 'magenta', 'cyan'].map((name) => [name, firstOf(COLOURS[name])])),
    };
  };
  globalThis.shown = [];
  const decoder = new VideoDecoder({ output: (frame) => shown.push(describe(frame)), error: reportError });
  decoder.configure(config);
  for (const { data, ...chunk } of chunks)
    decoder.decode(
      new EncodedVideoChunk({ ...chunk, data: Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0)) }),
    );
  await decoder.flush();

  const video = document.querySelector('video');
  if (video.readyState < video.HAVE_CURRENT_DATA)
    await new Promise((resolve) => video.addEventListener('loadeddata', resolve));
  return { seconds: video.duration, count: shown.length };
}
