import { lazyErrorMaker, warningMaker } from '../../base/error.js';
import { lazy } from '../../base/lazy.js';
import { quote, type AboutColumn } from '../../base/wording.js';
import type { ERRORS } from './error-texts.js';

const WARNINGS = {
  columnWouldHelp: ({ column }: AboutColumn & { type: string }) =>
    `${quote(column)} is left out, but the predictions would be clearly better with it.`,
};

export const validationError = lazyErrorMaker(lazy(() => import('./error-texts.js')));
export const validationWarning = warningMaker(WARNINGS);

declare module '../../base/error.js' {
  interface ErrorTexts extends Readonly<typeof ERRORS> {}
  interface WarningTexts extends Readonly<typeof WARNINGS> {}
}
