// What a picture's file says of itself. It is read before the browser decodes it, which a huge one could crash.
export interface PictureHeader {
  width: number;
  height: number;
  /** For a JPEG: the mean step of its table for brightness. */
  jpegStep?: number;
}

const PNG_START = 0x89504e47;
const JPEG = { start: 0xffd8, tables: 0xffdb, scan: 0xffda, frames: [0xffc0, 0xffc1, 0xffc2] };

/** Nothing, unless it is a PNG or a JPEG. */
export function headerOf(file: Uint8Array): PictureHeader | undefined {
  const view = new DataView(file.buffer, file.byteOffset, file.length);
  try {
    if (view.getUint32(0) === PNG_START) return { width: view.getUint32(16), height: view.getUint32(20) };
    return view.getUint16(0) === JPEG.start ? jpegHeaderOf(view) : undefined;
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

function jpegHeaderOf(view: DataView): PictureHeader | undefined {
  let size: PictureHeader | undefined;
  let jpegStep: number | undefined;
  for (let at = 2; view.getUint16(at) !== JPEG.scan; at += 2 + view.getUint16(at + 2)) {
    const marker = view.getUint16(at);
    if (JPEG.frames.includes(marker)) size = { height: view.getUint16(at + 5), width: view.getUint16(at + 7) };
    if (marker !== JPEG.tables || jpegStep !== undefined) continue;
    const isWide = view.getUint8(at + 4) >= 0x10;
    const steps = Array.from({ length: 64 }, (_, n) =>
      isWide ? view.getUint16(at + 5 + 2 * n) : view.getUint8(at + 5 + n),
    );
    jpegStep = steps.reduce((sum, step) => sum + step) / 64;
  }
  return size && jpegStep !== undefined ? { ...size, jpegStep } : undefined;
}
