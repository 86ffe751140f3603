/** What counts as a picture. Reading one loads on demand. */

/** As `ImageData`: red, green, blue and alpha for each pixel, row by row. */
export interface Pixels {
  readonly data: Uint8ClampedArray | Uint8Array;
  readonly width: number;
  readonly height: number;
}

export type Picture =
  | Pixels
  | Blob
  | ImageBitmap
  | OffscreenCanvas
  | HTMLImageElement
  | HTMLCanvasElement
  | HTMLVideoElement;

export type Pictures = Picture | ArrayLike<Picture>;

/** By tag, so that those of another window count too. */
const ENCODED = new Set<unknown>([
  'Blob',
  'File',
  'ImageBitmap',
  'OffscreenCanvas',
  'HTMLImageElement',
  'HTMLCanvasElement',
  'HTMLVideoElement',
]);

export const tagOf = (value: object): unknown => Reflect.get(value, Symbol.toStringTag);

export function arePixels(value: object): value is Pixels {
  const { data, width, height } = value as Pixels;
  return (
    typeof width === 'number' &&
    typeof height === 'number' &&
    ArrayBuffer.isView(data) &&
    data.BYTES_PER_ELEMENT === 1
  );
}

export function isPicture(value: unknown): value is Picture {
  return (
    typeof value === 'object' &&
    value !== null &&
    !Array.isArray(value) &&
    (arePixels(value) || ENCODED.has(tagOf(value)))
  );
}

export function arePictures(input: unknown): input is Pictures {
  return isPicture((input as unknown[] | undefined)?.[0]) || isPicture(input);
}
