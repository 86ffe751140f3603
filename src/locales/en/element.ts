import { NOTE_TEXTS } from '../../core/messages/notes.js';
import { WARNING_TEXTS } from '../../core/messages/warnings.js';
import { formatsFor, type Formats } from '../formats.js';
import type { Rewordings } from '../messages.js';
import { counted, number } from '../../core/messages/quote.js';

/** What is said up to the first prediction. The other English strings load with the views that say them. */
export const englishElement = {
  language: 'en',
  direction: 'ltr' as 'ltr' | 'rtl',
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
  allFeatures: (count: number) => `Show all ${number(count)} features`,
  moreFeatures: (count: number) => `Show more of the other ${number(count)} features`,
  fewerFeatures: 'Show fewer',
  incomplete: 'Enter a number for every feature.',
  prediction: 'Prediction',
  tooFew: (k: number) => `It takes ${counted(k, 'example')} to predict, as that is k.`,
  noVoters: 'No example is close enough',
  announce: (label: string, agreement: string) => `Prediction: ${label}, with ${agreement}.`,
  ofVote: (share: string) => `${share} of the vote`,
  neighborRange: (low: string, high: string) =>
    low === high ? `all neighbours at ${low}` : `neighbours from ${low} to ${high}`,
  probabilities: 'Probabilities',
  more: (count: number) => `and ${number(count)} more`,
  label: 'Label',
};

export type Strings = typeof englishElement &
  Formats & { [Key in keyof Rewordings]?: Partial<Rewordings[Key]> };

export const english: Strings = { ...englishElement, ...formatsFor('en') };
