// Pictures cross between the driver and the page in base64, and are worked on here, where there is a canvas.
import { MAX_PICTURE_BYTES, type PictureLayout, sizeOfPicture } from '../../contracts/pictures.ts';
import { bytesOf } from '../../text/base64.ts';

const JPEG_QUALITIES = [0.85, 0.6, 0.3, 0.1];

export const decodePicture = (base64: string): Promise<ImageBitmap> =>
  createImageBitmap(new Blob([bytesOf(base64) as BlobPart]));

export function newCanvas({ width, height }: { width: number; height: number }): CanvasRenderingContext2D {
  const canvas = document.createElementNS('http://www.w3.org/1999/xhtml', 'canvas') as HTMLCanvasElement;
  return Object.assign(canvas, { width, height }).getContext('2d') as CanvasRenderingContext2D;
}

export const encodePicture = ({ canvas }: CanvasRenderingContext2D, type = 'image/png', quality?: number): string =>
  canvas.toDataURL(type, quality).replace(/^.*,/, '');

export async function fitPicture(png: string, layout: PictureLayout, mayBeJpeg: boolean): Promise<string> {
  const picture = await decodePicture(png);
  const { columns } = layout;
  const size = sizeOfPicture(layout);
  const pen = newCanvas(size);
  pen.imageSmoothingQuality = 'high';
  const [strip, width] = [picture.height / columns, size.width / columns];
  for (let column = 0; column < columns; column++) {
    pen.drawImage(picture, 0, column * strip, picture.width, strip, column * width, 0, width, size.height);
    if (column > 0) pen.fillRect(Math.round(column * width) - 1, 0, 2, size.height);
  }
  let fitted = encodePicture(pen);
  for (const quality of mayBeJpeg ? JPEG_QUALITIES : [])
    if ((fitted.length * 3) / 4 > MAX_PICTURE_BYTES) fitted = encodePicture(pen, 'image/jpeg', quality);
  return fitted;
}
