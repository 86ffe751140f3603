import { counted, number } from '../../base/wording.js';
import { formatsFor, type Formats } from '../formats.js';
import type { Rewordings } from '../messages.js';

/** The element's English strings, except those that load with a view. */
export const englishElement = {
  language: 'en',
  direction: 'ltr' as 'ltr' | 'rtl',

  doubts: 'What is doubtful',

  emptyTitle: 'No examples yet',
  emptyHint: 'Set src to a table, put a table inside this element, or call fit or add.',
  dropHint:
    'Open or drop a table (CSV, .xlsx, JSON, Parquet and more) with one column of labels, or a saved model.',
  dropHere: 'Drop the file to open it',
  errorTitle: 'That did not work',
  tasks: {
    load: 'Loading…',
    fit: 'Reading the examples…',
    embed: 'Running the embedder…',
    choose: 'Choosing k and the scaling…',
    calibrate: 'Finding how far to trust it…',
    add: 'Changing the examples…',
    search: 'Predicting…',
    evaluate: 'Evaluating…',
    tune: 'Tuning…',
    save: 'Saving…',
  },
  cancel: 'Cancel',
  retry: 'Try again',
  query: 'Your example',
  anotherExample: 'Pick another',
  betweenLevels: '(in between)',
  unknownCategory: '(none)',
  allFeatures: (count: number) => `Show all ${number(count)} features`,
  moreFeatures: (count: number) => `Show more of the other ${number(count)} features`,
  fewerFeatures: 'Show fewer',
  incomplete: 'Enter a number for every feature.',
  typeHere: 'Type a text',
  noText: 'Type a text to see its prediction.',
  prediction: 'Prediction',
  tooFew: (k: number) => `It takes ${counted(k, 'example')} to predict, as that is k.`,
  noVoters: 'No example is close enough',
  announce: (label: string, agreement: string) => `Prediction: ${label}, ${agreement}.`,
  ofVote: (share: string) => `${share} of the vote`,
  likely: (chance: string) => `${chance} likely to be right`,
  neighborRange: (low: string, high: string) =>
    low === high ? `all neighbours at ${low}` : `neighbours from ${low} to ${high}`,
  between: (low: string, high: string) => `${low} to ${high}`,
  unknown: 'Unknown',
  withoutItself: (place: string, others: number) =>
    `This is ${place}, predicted without itself${others > 0 ? ` and ${counted(others, 'other')}` : ''}.`,
  probabilities: 'Probabilities',
  more: (count: number) => `and ${number(count)} more`,
  label: 'Label',

  example: 'Example',
  rowName: (row: number) => `Row ${row}`,
  addedName: (position: number) => `Added ${position}`,
  idName: (id: number) => `Id ${id}`,
  undo: 'Undo',
  redo: 'Redo',
  close: 'Close',
};

export type Strings = typeof englishElement &
  Formats & { [Key in keyof Rewordings]?: Partial<Rewordings[Key]> };

export const english: Strings = { ...englishElement, ...formatsFor('en') };
