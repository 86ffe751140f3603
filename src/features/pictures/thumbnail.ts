/** A thumbnail is the data URL of a 16-bit BMP, which needs no canvas to write and is the same on every machine. */
import type { Pixels } from './plugin.js';
import { resized } from './resize.js';

const MAX_SIDE = 56;
const HEADER = 54;
const PREFIX = 'data:image/bmp;base64,';

/** A row of pixels fills a multiple of four bytes. */
const lineOf = (width: number): number => 4 * Math.ceil(width / 2);

export function thumbnailOf(picture: Pixels): string {
  const scale = Math.min(1, MAX_SIDE / Math.max(picture.width, picture.height));
  const [width, height] = [picture.width, picture.height].map((side) =>
    Math.max(1, Math.round(side * scale)),
  );
  const colours = resized(picture, width, height);
  const line = lineOf(width);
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

/** Nothing for any other text, which a model file may hold in a thumbnail's place. */
export function readThumbnail(text: string): Pixels | undefined {
  const encoded = text.slice(PREFIX.length);
  if (encoded.length % 4 > 0 || !/^[A-Za-z\d+/]+={0,2}$/.test(encoded)) return undefined;
  const bytes = atob(encoded);
  const wordAt = (at: number): number => bytes.charCodeAt(at) | (bytes.charCodeAt(at + 1) << 8);
  const [width, height] = [wordAt(18), wordAt(22)];
  if (width * height === 0 || bytes.length !== HEADER + lineOf(width) * height) return undefined;
  const data = new Uint8ClampedArray(4 * width * height).fill(255);
  for (let y = height - 1, at = 0; y >= 0; y--) {
    for (let x = 0; x < width; x++, at += 4) {
      const colour = wordAt(HEADER + y * lineOf(width) + 2 * x);
      for (let j = 0; j < 3; j++) data[at + j] = (((colour >> (10 - 5 * j)) & 31) * 255) / 31;
    }
  }
  return { data, width, height };
}
