// Runs in the page's own world, as the body of a function. It gives an element files that are not on any disk.
import { bytesOf } from '../text/base64.ts';

declare const receiver: Element;
declare const files: { name: string; type: string; lastModified: number; base64: string }[];
/** Where they are dropped. Without it, the receiver is a file input. */
declare const point: { x: number; y: number } | undefined;

const dataTransfer = new DataTransfer();
for (const { name, base64, ...options } of files) dataTransfer.items.add(new File([bytesOf(base64)], name, options));

if (point) {
  const init = { dataTransfer, clientX: point.x, clientY: point.y, bubbles: true, cancelable: true, composed: true };
  for (const type of ['dragenter', 'dragover', 'drop']) receiver.dispatchEvent(new DragEvent(type, init));
} else {
  (receiver as HTMLInputElement).files = dataTransfer.files;
  receiver.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  receiver.dispatchEvent(new Event('change', { bubbles: true }));
}
