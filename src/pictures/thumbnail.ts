/** A thumbnail is the data URL of a 16-bit BMP, which needs no canvas to write and is the same on every machine. */
import type { Pixels } from './picture.js';
import { resized } from './resize.js';

const MAX_SIDE = 56;
const HEADER = 54;
const PREFIX = 'data:image/bmp;base64,';

/** A model file may hold any text in a thumbnail's place, and an address must never be fetched. */
export const isThumbnail = (text: string): boolean => text.startsWith(PREFIX);

export function thumbnailOf(picture: Pixels): string {
  const scale = Math.min(1, MAX_SIDE / Math.max(picture.width, picture.height));
  const [width, height] = [picture.width, picture.height].map((side) =>
    Math.max(1, Math.round(side * scale)),
  );
  const colours = resized(picture, width, height);
  const line = 4 * Math.ceil(width / 2);
  const bytes = new Uint8Array(HEADER + line * height);
  const view = new DataView(bytes.buffer);
  bytes.set([0x42, 0x4d]);
  // The file's size, nothing, where the pixels start, the header's size, the sides, and one plane of 16 bits.
  [bytes.length, 0, HEADER, 40, width, height, 0x100001].forEach((value, i) =>
    view.setUint32(2 + 4 * i, value, true),
  );
  const level = (at: number): number => Math.round((31 * colours[at]) / 255);
  for (let y = height - 1, at = 0; y >= 0; y--) {
    for (let x = 0; x < width; x++, at += 3) {
      const colour = (level(at) << 10) | (level(at + 1) << 5) | level(at + 2);
      view.setUint16(HEADER + y * line + 2 * x, colour, true);
    }
  }
  return PREFIX + btoa(Reflect.apply(String.fromCharCode, undefined, bytes));
}
