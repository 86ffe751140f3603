import { errorMaker } from '../../base/error.js';

export interface WhichPicture {
  position: number;
  name?: string;
}

const picture = ({ position, name }: WhichPicture): string =>
  name ? `The file "${name}"` : `Picture ${position}`;

const CAMERA_FAILURES = {
  refused:
    'The camera was not allowed. Allow it in the browser’s settings for this site, and try again.',
  missing: 'No camera was found. Connect one, and try again.',
  insecure: 'A browser lends its camera only to pages on HTTPS or localhost.',
  busy: 'The camera is not responding. Another program may be using it.',
};

const ERRORS = {
  invalidPicture: ({ position }: { position: number; value: unknown }) =>
    `Item ${position} is not a picture; expected a Blob, ImageData, or an image, canvas or video.`,
  wrongPixelCount: (which: WhichPicture) =>
    `${picture(which)} does not have four bytes for each of its width × height pixels.`,
  unreadablePicture: (which: WhichPicture) =>
    `${picture(which)} is damaged, empty or of a kind that this browser cannot read. Try a JPEG or PNG.`,
  foreignPicture: (which: WhichPicture) =>
    `${picture(which)} is from another site, which has not allowed it to be read through CORS.`,
  pictureTooLarge: (values: WhichPicture & { bytes: number; pixels: number }) =>
    `${picture(values)} is beyond the limit of ${values.bytes / 2 ** 20} MB or ${values.pixels / 1e6} megapixels.`,
  canvasBlocked: () =>
    'This browser hides a picture’s pixels from the page, to prevent fingerprinting. Allow this site to read canvas data, or use another browser.',
  noPictureDecoder: () =>
    'Only a browser can decode a picture. Give its pixels as { data, width, height }.',
  pictureNeeded: () => 'The examples are pictures, so a row must be a picture too.',
  notPictures: () => 'The examples are not pictures, so a picture cannot be compared with them.',
  noPictures: () => 'The folder has no pictures.',
  cameraFailed: ({ reason }: { reason: keyof typeof CAMERA_FAILURES }) => CAMERA_FAILURES[reason],
};

export const pictureError = errorMaker(ERRORS);

declare module '../../base/error.js' {
  interface ErrorTexts extends Readonly<typeof ERRORS> {}
}
