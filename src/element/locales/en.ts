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
    add: 'Changing the examples…',
    search: 'Classifying…',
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
  betweenLevels: '(in between)',
  unknownCategory: '(none)',
  allFeatures: (count: number) => `Show all ${count} features`,
  moreFeatures: (count: number) => `Show more of the other ${count.toLocaleString('en')} features`,
  fewerFeatures: 'Show fewer',
  incomplete: 'Enter a number for every feature.',
  prediction: 'Prediction',
  noVoters: 'No example is close enough',
  announce: (label: string, share: string) => `Prediction: ${label}, with ${share} of the vote.`,
  ofVote: (share: string) => `${share} of the vote`,
  probabilities: 'Probabilities',
  more: (count: number) => `and ${count} more`,
  neighbors: (k: number) => (k === 1 ? 'Nearest neighbour' : `${k} nearest neighbours`),
  id: 'Id',
  label: 'Label',
  distance: 'Distance',
  weight: 'Weight',
  tied: (count: number) => `${counted(count, 'more example')} at the same distance also voted.`,
  summary: (size: number, features: number, classes: number) =>
    `${counted(size, 'example')} · ${counted(features, 'feature')} · ${classes} ${classes === 1 ? 'class' : 'classes'}`,
  answeredBy: (backend: string) => `Answered by: ${backend}`,
  report: 'How the table was read',
  reportColumns: (label: string, features: string) =>
    `The label is “${label}”. The features are ${features}.`,
  ignored: (column: string, reason: string) => `“${column}” is not used. ${reason}`,
  unlabelled: (count: number) => `Not trained on, for lack of a label: ${counted(count, 'row')}.`,

  plot: 'Decision map',
  plotHelp: 'Decision map. Use the arrow keys to move your example, with Shift for larger steps.',
  xAxis: 'Across',
  yAxis: 'Up',
  legend: 'Classes',
  mapWhole: 'Each shaded region is what the classifier predicts there.',
  mapSlice: (others: number) =>
    `The shading is a slice: the prediction with the other ${others === 1 ? 'feature' : `${others} features`} held at your example’s values. Distances use every feature, so a point that looks close may be far.`,
  mapBall: 'The dashed outline, where in view, is as far as the last neighbour.',
  mapStretched: 'The axes have different scales, which stretches it.',
  mapCoarse: 'The shading is coarse, as finer would take too long.',
  choices: {
    euclidean: 'Euclidean',
    manhattan: 'Manhattan',
    minkowski: 'Minkowski',
    chebyshev: 'Chebyshev',
    cosine: 'Cosine',
    uniform: 'Uniform',
    distance: 'By distance',
    none: 'Unscaled',
    standard: 'Standard',
    minmax: 'Min–max',
    auto: 'Automatic',
    webgpu: 'WebGPU',
    kdtree: 'KD-tree',
    scan: 'CPU scan',
  },
};

export type Strings = typeof english;
