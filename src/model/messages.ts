/** What the model says of rows, labels, ids and its options. */
import { lazyErrorMaker, warningMaker } from '../base/error.js';
import { lazy } from '../base/lazy.js';
import { counted, quote, type AboutColumn } from '../base/wording.js';
import type { ERRORS } from './error-texts.js';

const WARNINGS = {
  smallClass: ({ label, count, k }: { label: string | number; count: number; k: number }) =>
    `The class ${quote(label)} has only ${counted(count, 'example')}, so at k = ${k} it is outvoted even where it is nearest. Add more, lower k or weigh votes by distance.`,
  scalingWouldHelp: () =>
    'The features are not scaled, so that maxDistance is in their own units, but a scaling would predict clearly better.',
  outOfRange: ({ column, above }: AboutColumn & { above: boolean }) =>
    `${quote(column)} is far ${above ? 'above' : 'below'} that of every example, so they say little about this row.`,
};

export const modelError = lazyErrorMaker(lazy(() => import('./error-texts.js')));
export const modelWarning = warningMaker(WARNINGS);

declare module '../base/error.js' {
  interface ErrorTexts extends Readonly<typeof ERRORS> {}
  interface WarningTexts extends Readonly<typeof WARNINGS> {}
}
