import { counted, listed, number } from '../../base/wording.js';
import { formatsFor, type Formats } from '../formats.js';
import type { Rewordings } from '../messages.js';

/** The element's English strings, except those that load with the controls. */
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
  announce: (label: string, agreement: string) => `Prediction: ${label}, with ${agreement}.`,
  ofVote: (share: string) => `${share} of the vote`,
  neighborRange: (low: string, high: string) =>
    low === high ? `all neighbours at ${low}` : `neighbours from ${low} to ${high}`,
  between: (low: string, high: string) => `${low} to ${high}`,
  unknown: 'Unknown',
  intervalHolds: (share: string) =>
    `Such an interval holds the true value for ${share} of rows like the examples.`,
  setHolds: (labels: string[], share: string) =>
    `Not ruled out: ${labels.join(', ')}. Such a list has the true label for at least ${share} of rows like the examples.`,
  fewAlike: 'Too few held-out answers had such a vote to say how often it is right.',
  wasRight: (low: string, high: string, right: string, count: number) =>
    `Of ${counted(count, 'held-out answer')} with ${low === high ? low : `${low} to ${high}`} of the vote, ${right} were right.`,
  withoutItself: (place: string, flattered: boolean) =>
    `This is ${place}, predicted without itself.${flattered ? ' It helped to train the embedding, which flatters it.' : ''}`,
  probabilities: 'Probabilities',
  more: (count: number) => `and ${number(count)} more`,
  label: 'Label',

  neighbors: (k: number) => (k === 1 ? 'Nearest neighbour' : `${k} nearest neighbours`),
  example: 'Example',
  rowName: (row: number) => `Row ${row}`,
  addedName: (position: number) => `Added ${position}`,
  idName: (id: number) => `Id ${id}`,
  distance: 'Distance',
  kilometres: (distance: string) => `${distance} km`,
  weight: 'Weight',
  mostlyFrom: 'Mostly from',
  sameValues: 'no difference',
  tiedMark: 'tied',
  tied: (count: number) => `${counted(count, 'more example')} at the same distance also voted.`,
  sharedWords: 'Marked words are in your text too.',
  shading: 'The stronger a cell’s colour, the more of the distance it makes up.',
  someFeatures: (shown: number, all: number) =>
    `These are the ${number(shown)} of ${number(all)} features that make up most.`,

  choice: 'Chosen for these examples',
  scalings: {
    none: 'no scaling',
    standard: 'standard scaling',
    minmax: 'min–max scaling',
    rank: 'scaling by rank',
    learned: 'learned feature weights',
    embedding: 'a learned embedding',
  },
  measures: {
    accuracy: (score: string) => `${score} right`,
    weightedAccuracy: (score: string) => `${score} right by class weight`,
    r2: (score: string) => `an R² of ${score}`,
  },
  chosen: (parts: string[], score: string, rival: string) =>
    `It uses ${parts.join(' and ')}, which did best when examples were predicted from the others: ${score}${rival}.`,

  plainText: 'the texts as they are',
  against: (score: string, rival: string) => `, against ${score} with ${rival}`,
  noGain: ', and scaling did not clearly help',
  chosenEarlier: (parts: string[]) =>
    `It uses ${parts.join(' and ')}, chosen before the latest edits.`,
  chosenByTrial: (parts: string[]) =>
    `It uses ${parts.join(' and ')}, which did best when examples were predicted from the others.`,
  scoreNow: (score: string) => `With each example predicted from others, it now gets ${score}.`,
  onSample: (size: number) => `That is on a sample of ${counted(size, 'example')}.`,
  choiceCancelled: (parts: string[]) =>
    `Choosing was cancelled, so it uses ${parts.join(' and ')}.`,
  importances: 'What matters most',
  importanceHint: (regression: boolean, more: number) =>
    `The ${regression ? 'R²' : 'accuracy'} that is lost when a feature is shuffled.${more > 0 ? ` ${counted(more, 'other matters', 'others matter')} less.` : ''}`,
  byTime: (column: string, score: string) =>
    `The rows follow “${column}”, so they are scored by predicting later ones from earlier ones. That gives ${score}, which is clearly worse than in a shuffled order.`,
  noBetter: (score: string, baseline?: string) =>
    `With each example predicted from others, this model gets ${score}, which is not clearly better than always giving ${baseline ? `the commonest class (${baseline})` : 'the mean'}.`,
  dominant: (column: string, share: string) =>
    `“${column}” makes up ${share} of the distance to the neighbours, so the other features hardly count.`,

  stored: 'These are the examples stored in this browser, not the page’s own data.',
  discardStored: 'Discard them',
  dataChanged: (stored: boolean) =>
    `The page’s data has changed. These answers still come from the earlier version${stored ? ', stored in this browser' : ''}.`,
  additionsKept: (count: number) => `What you added (${counted(count, 'example')}) will be kept.`,
  additionsLost: (count: number) =>
    `Its columns no longer fit what you added (${counted(count, 'example')}).`,
  orphans: (values: string[]) =>
    `What you added still has ${listed(values)}, which the new data no longer has.`,
  correctionsKept: (count: number) =>
    `What you corrected (${counted(count, 'label')}) will be kept where the row is unchanged.`,
  correctionsLost: (count: number) =>
    `Its columns no longer fit what you corrected (${counted(count, 'label')}).`,
  removalsLost: (count: number) => `What you removed (${counted(count, 'example')}) may come back.`,
  useNewData: 'Use the new data',
  nowPageData: 'The page’s latest data now answers.',
  questions: {
    replace: 'This replaces the present examples, with what you added, corrected or removed.',
    discard:
      'This deletes the examples stored in this browser, and goes back to the page’s own data.',
  },
  answers: { replace: 'Replace', discard: 'Discard' },
  undo: 'Undo',
  redo: 'Redo',
  close: 'Close',
  keep: 'Keep mine',

  summary: (size: number, features: number, classes?: number) =>
    `${counted(size, 'example')} · ${counted(features, 'feature')} · ${classes === undefined ? 'regression' : counted(classes, 'class', 'classes')}`,
  answeredBy: (backend: string) => `Answered by: ${backend}`,
  report: 'How the table was read',
  reportColumns: (label: string, features: string) =>
    `The label is “${label}”. The features are ${features}.`,
  ignored: (column: string, reason: string) => `“${column}” is not used. ${reason}`,
  unlabelled: (count: number) => `Not trained on, for lack of a label: ${counted(count, 'row')}.`,

  choices: {
    euclidean: 'Euclidean',
    manhattan: 'Manhattan',
    minkowski: 'Minkowski',
    chebyshev: 'Chebyshev',
    cosine: 'Cosine',
    mahalanobis: 'Mahalanobis',
    haversine: 'Haversine (km)',
    hamming: 'Hamming',
    jaccard: 'Jaccard',
    uniform: 'Uniform',
    distance: 'By distance',
    none: 'Unscaled',
    standard: 'Standard',
    minmax: 'Min–max',
    rank: 'Rank',
    learned: 'Learned',
    embedding: 'Embedding',
    auto: 'Automatic',
    webgpu: 'WebGPU',
    kdtree: 'KD-tree',
    scan: 'CPU scan',
  },

  plot: 'Decision map',
  plotHelp:
    'Map. The arrow keys move your example, with Shift for larger steps. Enter picks the nearest point. Plus and minus zoom, W, A, S and D pan, and 0 goes back.',
  xAxis: 'Across',
  yAxis: 'Up',
  legend: 'Classes',
  plane: 'Show',
  planes: { projection: 'All features, projected', features: 'Two features' },
  zoomIn: 'Zoom in',
  zoomOut: 'Zoom out',
  zoomBack: 'Back to the whole map',
  zoomHelp: 'Or pinch, or scroll with Ctrl held.',
  mapWhole: 'The shading is what the model predicts there.',
  mapSlice: (others: number) =>
    `The shading is a slice: the prediction with the other ${others === 1 ? 'feature' : `${number(others)} features`} held at your example’s values. Distances use every feature, so a point that looks close may be far.`,
  mapProjection: (features: number, byLabels: boolean) =>
    `All ${number(features)} features, projected on the two directions that ${byLabels ? 'best part these examples’ labels, which flatters them' : 'spread the examples most'}. Distances use every direction, so a point that looks close may be far. Press a point to try it.`,
  mapNoAdding:
    'A place on a projection is no row, so a click adds nothing. Show two features, or press “Add your example”.',
  mapNoText: 'Texts are not part of the picture.',
  mapBall: 'The dashed outline, where in view, is as far as the last neighbour.',
  mapStretched: 'The axes have different scales, which stretches it.',
  mapCoarse: 'The shading is coarse, as finer would take too long.',
  mapOutliers: (count: number) => `Zoom out to see ${counted(count, 'far outlier')}.`,
  mapPan: 'Drag to pan.',

  lesson: 'The KD-tree',
  diagram: 'The tree, with its root at the top',
  lessonTooLarge: (limit: number) =>
    `The KD-tree lesson draws tables of up to ${limit} examples, and this one has more.`,
  lessonMetric: 'The KD-tree lesson needs the Euclidean, Manhattan, Chebyshev or Minkowski metric.',
  lessonProjection: 'The KD-tree lesson splits on features, so it takes no text and no embedding.',
  lessonNoSplits: 'The map shows the splits only where there are two features, both numbers.',
  lessonLeaves:
    'This is the textbook’s tree. The real index keeps dozens of points in a leaf, which is faster and finds the same neighbours.',
  skipBuild: 'Skip to the search',
  stepButtons: { start: 'Start', back: 'Back', next: 'Next', end: 'End' },
  stepOf: (step: number, steps: number) => `Step ${step} of ${number(steps)}`,
  examined: (count: number, all: number) =>
    `Examined ${number(count)} of ${counted(all, 'point')}. A full scan examines all ${number(all)}.`,
  steps: {
    unbuilt: () =>
      'Each node splits its points at the median, on each axis in turn. Step through the build.',
    split: (node: string, feature: string, size: number, left: number, right: number) =>
      `Split ${counted(size, 'point')} on ${feature}. The median is ${node}${size % 2 ? '' : ', the upper of the middle two'}. That leaves ${left} on the left and ${right} on the right.`,
    equalValues: (count: number) =>
      `Its value is shared by ${counted(count, 'other point')}; the earlier rows go left.`,
    equalDistance: () => 'It ties with the k-th nearest, and the earlier row is listed.',
    start: () => 'The tree is built. Step through the search.',
    descend: (node: string, feature: string, low: boolean) =>
      `Descend: your ${feature} is ${low ? 'below' : 'not below'} that of ${node}, so go ${low ? 'left' : 'right'}.`,
    examine: (node: string, distance: string, kept: boolean, leaf: boolean) =>
      `${leaf ? 'Reach' : 'Back up to'} ${node}, at a distance of ${distance}. ${kept ? 'It is among the nearest so far.' : 'It is no nearer than those so far.'}`,
    cross: (node: string, full: boolean) =>
      `${full ? 'The ball crosses' : 'Fewer than k are found, so cross'} the split at ${node}: the other side must be searched.`,
    prune: (node: string, points: number) =>
      `The ball does not reach the split at ${node}, so the other side is pruned, with its ${counted(points, 'point')}.`,
    end: (nearest: string) => `Done. Nearest first: ${nearest}.`,
  },
};

export type Strings = typeof englishElement &
  Formats & { [Key in keyof Rewordings]?: Partial<Rewordings[Key]> };

export const english: Strings = { ...englishElement, ...formatsFor('en') };
