/** Pictures. Here is what counts as one; reading it loads on demand. */
import { lazy } from '../../base/lazy.js';
import type { ColumnTypeDescriptor } from '../../model/examples/column-types.js';
import type { RawFeature } from '../../model/inspection.js';
import type { ModelPlugin } from '../../model/seams.js';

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
const ENCODED = /^(Blob|File|ImageBitmap|OffscreenCanvas|HTML(Image|Canvas|Video)Element)$/;

export const tagOf = (value: object): string =>
  (value as Record<symbol, string>)[Symbol.toStringTag];

/** With `dimensions`, the bytes are rows of numbers. */
export function arePixels(value: object): value is Pixels {
  const { data, width, height } = value as Pixels;
  return (
    !('dimensions' in value) &&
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
    (arePixels(value) || ENCODED.test(tagOf(value)))
  );
}

function arePictures(input: unknown): input is Pictures {
  return isPicture((input as unknown[] | undefined)?.[0]) || isPicture(input);
}

declare module '../../model/seams.js' {
  interface Inputs {
    pictures: Pictures;
  }
  interface ColumnSpecs {
    pictures: { type: 'picture' };
  }
  interface EmbedderInputs {
    pictures: Pixels[];
  }
  interface RawKinds {
    picture: true;
  }
}

/** The column of a model of pictures. */
export type PictureFeature = RawFeature<'picture'>;

/** Its value is its thumbnail, and it always has a vector. */
const picture: ColumnTypeDescriptor<{ type: 'picture' }> = {
  isValid: (_, { features, embedder }) => features.length === 1 && !!embedder,
  raw: { kind: 'picture', load: lazy(() => import('./picture-type.js')) },
  standsAlone: true,
  // Its numbers are on one scale already, and a camera may always show something else.
  defaults: { scale: 'none' },
  shownDefaults: { unknown: 0.05 },
};

export const pictures: ModelPlugin = {
  // Pictures mostly come a class at a time.
  readers: [
    { accepts: arePictures, load: lazy(() => import('./read-pictures.js')), sharesLabel: true },
  ],
  columnTypes: { picture },
};
