import { counted } from '../../errors/quote.js';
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
  stored: 'These are the examples stored in this browser, not the page’s own data.',
  discardStored: 'Discard them',
  dataChanged: (stored: boolean) =>
    `The page’s data has changed. These answers still come from the earlier version${stored ? ', stored in this browser' : ''}.`,
  additionsKept: (count: number) => `What you added (${counted(count, 'example')}) will be kept.`,
  additionsLost: (count: number) =>
    `Its columns no longer fit what you added (${counted(count, 'example')}).`,
  removalsLost: (count: number) => `What you removed (${counted(count, 'example')}) may come back.`,
  useNewData: 'Use the new data',
  nowPageData: 'The page’s latest data now answers.',
  questions: {
    replace: 'This replaces the present examples, with what you added or removed.',
    discard:
      'This deletes the examples stored in this browser, and goes back to the page’s own data.',
  },
  answers: { replace: 'Replace', discard: 'Discard' },
  undo: 'Undo',
  redo: 'Redo',
  close: 'Close',
  keep: 'Keep mine',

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
  summary: (size: number, features: number, classes: number) =>
    `${counted(size, 'example')} · ${counted(features, 'feature')} · ${classes === 0 ? 'regression' : `${classes} ${classes === 1 ? 'class' : 'classes'}`}`,
  answeredBy: (backend: string) => `Answered by: ${backend}`,
  report: 'How the table was read',
  reportColumns: (label: string, features: string) =>
    `The label is “${label}”. The features are ${features}.`,
  ignored: (column: string, reason: string) => `“${column}” is not used. ${reason}`,
  unlabelled: (count: number) => `Not trained on, for lack of a label: ${counted(count, 'row')}.`,

  choice: 'Chosen for these examples',
  scalings: {
    none: 'no scaling',
    standard: 'standard scaling',
    minmax: 'min–max scaling',
    rank: 'scaling by rank',
    learned: 'learned feature weights',
  },
  measures: {
    accuracy: (score: string) => `${score} right`,
    weightedAccuracy: (score: string) => `${score} right by class weight`,
    r2: (score: string) => `an R² of ${score}`,
  },
  chosen: (parts: string[], score: string, rival: string) =>
    `It uses ${parts.join(' and ')}, which did best when examples were predicted from the others: ${score}${rival}.`,
  against: (score: string) => `, against ${score} with no scaling`,
  noGain: ', and scaling did not clearly help',
  chosenEarlier: (parts: string[]) =>
    `It uses ${parts.join(' and ')}, chosen before the options changed.`,
  choiceCancelled: (parts: string[]) =>
    `Choosing was cancelled, so it uses ${parts.join(' and ')}.`,
  featureWeights: 'Feature weights',
  lighter: (count: number, unused: number) =>
    `and ${count} more${unused > 0 ? `, of which ${unused} at 0` : ''}`,
  noBetter: (score: string, baseline?: string) =>
    `In a quick trial this model got ${score}, which is not clearly better than always giving ${baseline ? `the commonest class (${baseline})` : 'the mean'}.`,
  dominant: (column: string, share: string) =>
    `“${column}” decides ${share} of the distance, so the other features hardly count.`,

  choices: {
    euclidean: 'Euclidean',
    manhattan: 'Manhattan',
    minkowski: 'Minkowski',
    chebyshev: 'Chebyshev',
    cosine: 'Cosine',
    haversine: 'Haversine (km)',
    uniform: 'Uniform',
    distance: 'By distance',
    none: 'Unscaled',
    standard: 'Standard',
    minmax: 'Min–max',
    rank: 'Rank',
    learned: 'Learned',
    auto: 'Automatic',
    webgpu: 'WebGPU',
    kdtree: 'KD-tree',
    scan: 'CPU scan',
  },
};

export type Strings = typeof english;
