import { errorMaker } from '../../base/error.js';

const ERRORS = {
  storageFull: ({ key }: { key: string }) =>
    `Could not use the storage for key "${key}": the browser’s storage is full. Nothing was changed.`,
  storageRefused: ({ key, detail }: { key: string; detail: string }) =>
    `Could not use the storage for key "${key}": the browser refused (${detail}). Nothing was changed.`,
};

export const storageError = errorMaker(ERRORS);

declare module '../../base/error.js' {
  interface ErrorTexts extends Readonly<typeof ERRORS> {}
}
