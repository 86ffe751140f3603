/** What only the extension says. */
import { counted, number, quote } from '../../base/wording.js';
import { overlay } from '../messages.js';
import { withControls, type ControlStrings } from './controls.js';
import type { Strings } from './element.js';

export const englishPanel = {
  manifest: {
    description:
      'Fills in the missing labels of a table on any page, from its nearest rows. Nothing leaves your browser.',
    action: 'Classify a table on this page',
  },
  panelTitle: 'Fill in a table’s missing labels',
  table: 'Table',
  decimals: { point: 'Point: 1.5', comma: 'Comma: 1,5' },
  readAgain: 'Read the page again',
  cannotRead:
    'This page cannot be read. If it is an ordinary web page, press the extension’s button again.',
  noTables: 'This page has no table of data. You can paste one.',
  notUsable: 'The table could not be used as it is. The message below has ways on.',
  rowCounts: (labelled: number, unlabelled: number) =>
    `Rows with a label: ${number(labelled)}. Rows without: ${number(unlabelled)}.`,
  gap: (text: string, column: string) =>
    `In ${quote(column)}, ${quote(text)} could not be read, and counts as a gap.`,
  estimating: 'Estimating how good these are…',
  estimatedAccuracy: (score: string, baseline: string) =>
    `Estimated accuracy: ${score}. Always the commonest class would get ${baseline}.`,
  estimatedError: (error: string, r2: string) =>
    `Estimated error: ${error} on average, with an R² of ${r2}.`,
  noEstimate: 'These rows allow no estimate of the accuracy.',
  splitVote: 'The neighbours disagree.',
  doubtful: 'doubtful',
  predicted: (label: string, agreement: string, doubtful: boolean) =>
    `${label} (predicted, ${agreement}${doubtful ? ', doubtful' : ''})`,

  showPredictions: 'Show predictions',
  removePredictions: 'Remove them',
  copyPredictions: 'Copy the label column',
  copied: 'Copied. Paste it over the range’s label column, from its first row of data.',
  shown: (count: number) => `The page now shows ${counted(count, 'prediction')}.`,
  removed: 'The predictions are removed.',
  tableChanged: 'The table has changed. Read the page again.',
  howRead: 'How it was read',
};

export type PanelStrings = ControlStrings & typeof englishPanel;

export function withPanel(strings: Strings): PanelStrings {
  return overlay(englishPanel, withControls(strings));
}
