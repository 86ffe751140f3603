/** Turns a picture into opaque, upright pixels. */
import { imageMeta } from 'image-meta';
import { hasCode } from '../../base/error.js';
import { pixelsOf, reduced } from './canvas.js';
import { pictureError } from './messages.js';
import { arePixels, isPicture, tagOf, type Picture, type Pixels } from './plugin.js';

const MAX_BYTES = 100 * 2 ** 20;
const MAX_PIXELS = 120_000_000;

/** The browser halves a larger picture until it has at most this many pixels a side. */
const MAX_SIDE = 1024;

/** Ink that is lighter than this would be lost on white. */
const LIGHT = 0.9 * 255;

/** Transparent parts become white, or black if all the rest is nearly white. It gives a copy. */
function flattened({ data: given, width, height }: Pixels): Pixels {
  const data = new Uint8ClampedArray(given);
  let [cover, light] = [0, 0];
  for (let at = 0; at < data.length; at += 4) {
    cover += data[at + 3];
    light += data[at + 3] * Math.min(data[at], data[at + 1], data[at + 2]);
  }
  if (cover === 255 * width * height) return { data, width, height };
  const backdrop = light > LIGHT * cover ? 0 : 255;
  for (let at = 0; at < data.length; at += 4) {
    const alpha = data[at + 3] / 255;
    for (let j = at; j < at + 3; j++) data[j] = alpha * data[j] + (1 - alpha) * backdrop;
    data[at + 3] = 255;
  }
  return { data, width, height };
}

/** What a file says of its size, so that a huge picture is refused before it is unpacked. A format that says nothing here is left to the browser. */
async function declaredPixels(file: Blob): Promise<number> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    const { width, height } = imageMeta(bytes);
    return width * height;
  } catch {
    return 0;
  }
}

/** The browser applies a photograph's orientation. */
async function rasterized(picture: Exclude<Picture, Pixels>): Promise<Pixels> {
  if ('decode' in picture) await picture.decode();
  const bitmap = await createImageBitmap(picture);
  try {
    return pixelsOf(reduced(bitmap, MAX_SIDE));
  } finally {
    bitmap.close();
  }
}

/** An error names the picture by its `path`, by its file's name, or else by its `position`, which counts from 1. */
export async function decode(picture: unknown, position = 1, path?: string): Promise<Pixels> {
  if (!isPicture(picture)) throw pictureError('invalidPicture', { position, value: picture });
  const isFile = ['Blob', 'File'].includes(tagOf(picture));
  const which = { position, name: path ?? (isFile ? (picture as Partial<File>).name : undefined) };
  const checkSize = (fits: boolean): void => {
    if (fits) return;
    throw pictureError('pictureTooLarge', { ...which, bytes: MAX_BYTES, pixels: MAX_PIXELS });
  };
  if (arePixels(picture)) {
    const { data, width, height } = picture;
    const whole = [width, height].every((side) => Number.isInteger(side) && side > 0);
    if (!whole || data.length !== 4 * width * height) throw pictureError('wrongPixelCount', which);
    checkSize(width * height <= MAX_PIXELS);
    return flattened(picture);
  }
  if (typeof createImageBitmap !== 'function') throw pictureError('noPictureDecoder');
  try {
    if (isFile) {
      const file = picture as Blob;
      checkSize(file.size <= MAX_BYTES && (await declaredPixels(file)) <= MAX_PIXELS);
    }
    return flattened(await rasterized(picture));
  } catch (cause) {
    if (hasCode(cause, 'pictureTooLarge', 'canvasBlocked')) throw cause;
    const foreign = !isFile && (cause as Error).name === 'SecurityError';
    throw Object.assign(pictureError(foreign ? 'foreignPicture' : 'unreadablePicture', which), {
      cause,
    });
  }
}
