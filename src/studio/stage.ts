// One frame of a video: a caption, the tab's address, and the page with its secrets covered and the pointer.
// The caption is at the top, since a player's controls lie over the bottom.
import type { Caption, Shot } from '../contracts/film.ts';
import type { Point, Rect } from '../contracts/rects.ts';
import { bytesOf } from '../text/base64.ts';

const PAGE = { least: { width: 800, height: 450 }, most: { width: 1920, height: 1200 } };
const ADDRESS_PX = 32;
const CAPTION_PX = 96;
const MARGIN_PX = 16;
const COVER_MARGIN_PX = 3;
const COLOURS = {
  ground: '#14171c',
  bar: '#2a303a',
  text: '#e4e7ec',
  faint: '#aab2c0',
  cover: '#5a6372',
  press: '#ffaa0099',
  good: '#62d28f',
  bad: '#ff8f85',
  doubt: '#f0bd5b',
  plain: '#aab2c0',
};
const ARROW = new Path2D('M0 0v21l5.2-4.8 3.6 8.2 3.6-1.6-3.6-8h7z');

export class Stage {
  caption: Caption = { text: '', details: [] };
  /** In the page's CSS pixels. */
  pointer: Point | undefined;
  /** How far the ring of a press has grown, from 0 to 1. */
  press = 0;
  readonly #pen: OffscreenCanvasRenderingContext2D;
  /** The part of the frame that is the page's. */
  readonly #room: Rect;
  #page: (Shot & { image: ImageBitmap; address: string }) | undefined;

  constructor(viewport: Pick<Rect, 'width' | 'height'>) {
    // A video's sides are even.
    const side = (name: 'width' | 'height') =>
      2 * Math.ceil(Math.min(Math.max(viewport[name], PAGE.least[name]), PAGE.most[name]) / 2);
    this.#room = { x: 0, y: CAPTION_PX + ADDRESS_PX, width: side('width'), height: side('height') };
    const canvas = new OffscreenCanvas(this.#room.width, this.#room.y + this.#room.height);
    this.#pen = canvas.getContext('2d', { alpha: false }) as OffscreenCanvasRenderingContext2D;
  }

  get centre(): Point {
    const { width, height } = this.#page ?? this.#room;
    return { x: width / 2, y: height / 2 };
  }

  async setShot(shot: Shot, address: string): Promise<void> {
    const image = await createImageBitmap(new Blob([bytesOf(shot.jpeg)]));
    this.#page?.image.close();
    this.#page = { ...shot, image, address };
  }

  draw(): OffscreenCanvas {
    const pen = this.#pen;
    pen.reset();
    pen.fillStyle = COLOURS.ground;
    pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
    pen.fillStyle = COLOURS.bar;
    pen.fillRect(0, CAPTION_PX, pen.canvas.width, ADDRESS_PX);
    pen.textBaseline = 'middle';
    this.#write(this.#page?.address ?? '', { x: MARGIN_PX, y: CAPTION_PX + ADDRESS_PX / 2 }, '14px', COLOURS.faint);
    this.#drawCaption();
    this.#drawPage();
    return pen.canvas;
  }

  /** A viewport of another size than the first is fitted in. */
  #drawPage(): void {
    if (!this.#page) return;
    const [pen, room] = [this.#pen, this.#room];
    const { image, width, height, covers } = this.#page;
    const scale = Math.min(1, room.width / width, room.height / height);
    pen.translate(
      Math.floor((room.width - width * scale) / 2),
      room.y + Math.floor((room.height - height * scale) / 2),
    );
    pen.scale(scale, scale);
    pen.beginPath();
    pen.rect(0, 0, width, height);
    pen.clip();
    pen.imageSmoothingQuality = 'high';
    pen.drawImage(image, 0, 0, width, height);
    for (const box of covers) this.#cover(box);
    if (this.pointer) this.#drawPointer(this.pointer, 1 / scale);
  }

  #cover({ x, y, width, height }: Rect): void {
    const pen = this.#pen;
    pen.fillStyle = COLOURS.cover;
    pen.fillRect(x - COVER_MARGIN_PX, y - COVER_MARGIN_PX, width + 2 * COVER_MARGIN_PX, height + 2 * COVER_MARGIN_PX);
    pen.fillStyle = COLOURS.text;
    pen.font = '16px sans-serif';
    pen.textAlign = 'center';
    pen.fillText('•'.repeat(Math.min(6, Math.ceil(width / 20))), x + width / 2, y + height / 2, width);
  }

  #drawPointer({ x, y }: Point, scale: number): void {
    const pen = this.#pen;
    pen.translate(x, y);
    pen.scale(scale, scale);
    pen.fillStyle = COLOURS.press;
    pen.beginPath();
    pen.arc(0, 0, 22 * this.press, 0, 2 * Math.PI);
    pen.fill();
    Object.assign(pen, { fillStyle: '#000', strokeStyle: '#fff', lineWidth: 3, lineJoin: 'round' });
    pen.stroke(ARROW);
    pen.fill(ARROW);
  }

  #drawCaption(): void {
    const pen = this.#pen;
    const { badge, text, details } = this.caption;
    const y = 26;
    let x = MARGIN_PX;
    if (badge) {
      pen.font = 'bold 16px system-ui, sans-serif';
      const width = pen.measureText(badge.word).width + 24;
      pen.fillStyle = COLOURS[badge.tone];
      pen.roundRect(x, y - 14, width, 28, 14);
      pen.fill();
      this.#write(badge.word, { x: x + 12, y }, 'bold 16px', COLOURS.ground);
      x += width + 12;
    }
    this.#write(text, { x, y }, '18px', badge ? COLOURS.text : COLOURS.faint);
    const colour = badge?.tone === 'bad' || badge?.tone === 'doubt' ? COLOURS[badge.tone] : COLOURS.faint;
    for (const [at, line] of details.slice(0, 2).entries())
      this.#write(line, { x, y: y + 28 + 22 * at }, '15px', colour);
  }

  /** One line, cut at the frame's edge. */
  #write(text: string, { x, y }: Point, font: string, colour: string): void {
    const pen = this.#pen;
    pen.font = `${font} system-ui, sans-serif`;
    pen.fillStyle = colour;
    const room = pen.canvas.width - MARGIN_PX - x;
    const letters = [...text];
    let line = text;
    for (let width = pen.measureText(line).width; width > room; width = pen.measureText(line).width) {
      letters.length = Math.floor(((letters.length - 1) * room) / width);
      line = `${letters.join('')}…`;
    }
    pen.fillText(line, x, y);
  }
}
