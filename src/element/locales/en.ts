import { NOTE_TEXTS } from '../../table/notes.js';
import { WARNING_TEXTS } from '../../table/warnings.js';

export const english = {
  language: 'en',
  notes: NOTE_TEXTS,
  warnings: WARNING_TEXTS,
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
    choose: 'Choosing k and the scaling…',
    add: 'Changing the examples…',
    search: 'Predicting…',
    evaluate: 'Evaluating…',
    tune: 'Tuning…',
    save: 'Saving…',
  },
  cancel: 'Cancel',
  query: 'Your example',
  anotherExample: 'Pick another',
  betweenLevels: '(in between)',
  unknownCategory: '(none)',
  allFeatures: (count: number) => `Show all ${count} features`,
  moreFeatures: (count: number) => `Show more of the other ${count.toLocaleString('en')} features`,
  fewerFeatures: 'Show fewer',
  incomplete: 'Enter a number for every feature.',
  prediction: 'Prediction',
  noVoters: 'No example is close enough',
  announce: (label: string, agreement: string) => `Prediction: ${label}, with ${agreement}.`,
  ofVote: (share: string) => `${share} of the vote`,
  neighborRange: (low: string, high: string) =>
    low === high ? `all neighbours at ${low}` : `neighbours from ${low} to ${high}`,
  probabilities: 'Probabilities',
  more: (count: number) => `and ${count} more`,
  id: 'Id',
  label: 'Label',
};

export type Strings = typeof english;
