import { warningMaker } from '../../base/error.js';
import { counted } from '../../base/wording.js';

const WARNINGS = {
  unlikeExamples: () => 'This row is unlike the examples, so it gets no prediction.',
  tooFewForCoverage: ({ coverage, needed }: { coverage: number; needed: number }) =>
    `It takes ${counted(needed, 'example')} to promise a coverage of ${Number((100 * coverage).toPrecision(6))}%, so nothing is ruled out.`,
  notCalibrated: () =>
    'Calibration was cancelled, so nothing is ruled out and no row is called unknown.',
};

export const doubtWarning = warningMaker(WARNINGS);

declare module '../../base/error.js' {
  interface WarningTexts extends Readonly<typeof WARNINGS> {}
}
