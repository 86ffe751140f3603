/** What can go wrong with the page's own data. */
import { errorMaker } from '../../base/error.js';
import { counted } from '../../base/wording.js';

const ERRORS = {
  fetchFailed: ({ url, status }: { url: string; status: number }) =>
    `Could not load ${url}: ${status ? `the server answered ${status}` : 'the network failed, or CORS or the page’s policy forbids it'}.`,
  editsDoNotFit: ({ edits }: { edits: number }) =>
    `The page’s data now has another label or other features, so the ${counted(edits, 'added or corrected example')} cannot move to it. Nothing was changed; reset gives them up.`,
};

export const pageError = errorMaker(ERRORS);

declare module '../../base/error.js' {
  interface ErrorTexts extends Readonly<typeof ERRORS> {}
}
