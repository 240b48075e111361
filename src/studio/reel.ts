// Frames, encoded as VP9 and written as WebM. A frame lasts as long as it is told to, so a still picture costs nothing.
import { EncodedPacket, EncodedVideoPacketSource, Output, StreamTarget, WebMOutputFormat } from 'mediabunny';
import type { Encoded } from '../contracts/film.ts';
import { toBase64 } from '../text/base64.ts';

/** Of 0 to 63. Small text is still sharp at this. */
const QUANTIZER = 28;
/** A player can jump only to a key frame. */
const KEY_FRAME_MS = 5000;
const MAX_QUEUED = 3;
const SEGMENT_ID_BYTES = 4;
/** Matroska's word for a size that is not known yet, in the six bytes that the muxer leaves for it. */
const UNKNOWN_SIZE = toBase64(Uint8Array.of(0x07, 0xff, 0xff, 0xff, 0xff, 0xff));

export class Reel {
  readonly #source = new EncodedVideoPacketSource('vp9');
  readonly #pieces: Encoded['pieces'] = [];
  readonly #output = new Output({
    format: new WebMOutputFormat({
      onSegmentHeader: (_, position) => {
        this.#sizeAt = position + SEGMENT_ID_BYTES;
      },
    }),
    target: new StreamTarget(
      new WritableStream({ write: ({ position, data }) => void this.#pieces.push({ position, data: toBase64(data) }) }),
    ),
  });
  readonly #encoder = new VideoEncoder({
    output: (chunk, metadata) => {
      const packet = EncodedPacket.fromEncodedChunk(chunk);
      this.#written = this.#written.then(() => this.#source.add(packet, metadata));
    },
    error: (error) => {
      this.#written = Promise.reject(error);
    },
  });
  #written = Promise.resolve();
  /** Where the file gives its size. */
  #sizeAt: number | undefined;
  #ms = 0;
  #keyFrameDue = 0;

  static async start({ width, height }: OffscreenCanvas): Promise<Reel> {
    const reel = new Reel();
    const manner = { bitrateMode: 'quantizer', latencyMode: 'realtime', contentHint: 'text' } as const;
    reel.#encoder.configure({ codec: 'vp09.00.41.08', width, height, ...manner });
    reel.#output.addVideoTrack(reel.#source);
    await reel.#output.start();
    return reel;
  }

  async add(canvas: OffscreenCanvas, ms: number): Promise<void> {
    const keyFrame = this.#ms >= this.#keyFrameDue;
    if (keyFrame) this.#keyFrameDue = this.#ms + KEY_FRAME_MS;
    const frame = new VideoFrame(canvas, { timestamp: this.#ms * 1000, duration: ms * 1000 });
    const options = { keyFrame, vp9: { quantizer: QUANTIZER } };
    this.#encoder.encode(frame, options);
    frame.close();
    this.#ms += ms;
    while (this.#encoder.encodeQueueSize > MAX_QUEUED)
      await new Promise((resolve) => this.#encoder.addEventListener('dequeue', resolve, { once: true }));
    await this.#written;
  }

  async end(): Promise<void> {
    await this.#encoder.flush();
    await this.#written;
    await this.#output.finalize();
  }

  take(): Encoded {
    // Until the end, the muxer has the file stop at its header, and so a film that is cut off would not play.
    if (this.#sizeAt && this.#output.state !== 'finalized')
      this.#pieces.push({ position: this.#sizeAt, data: UNKNOWN_SIZE });
    return { pieces: this.#pieces.splice(0), ms: this.#ms };
  }
}
