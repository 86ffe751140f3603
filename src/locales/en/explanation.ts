/** What the neighbours, the review, the map and the footer say. It loads with them. */
import { counted, number } from '../../base/wording.js';
import { overlay } from '../messages.js';
import type { Strings } from './element.js';

export const englishExplanation = {
  neighbors: (k: number) => (k === 1 ? 'Nearest neighbour' : `${k} nearest neighbours`),
  distance: 'Distance',
  kilometres: (distance: string) => `${distance} km`,
  weight: 'Weight',
  mostlyFrom: 'Mostly from',
  sameValues: 'no difference',
  tiedMark: 'tied',
  notListed: (count: number) =>
    `${counted(count, 'more neighbour')} ${count === 1 ? 'is' : 'are'} not listed.`,
  tied: (count: number) => `${counted(count, 'more example')} at the same distance also voted.`,
  sharedWords: 'Marked words are in your text too.',
  copiesVote: 'Any copies, or a near copy that was taught, come first and vote alone.',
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
    accuracy: (score: string, margin: string) => `${score} right (±\u00a0${margin})`,
    r2: (score: string, margin: string) => `an R² of ${score} (±\u00a0${margin})`,
  },
  plainText: 'the texts as they are',
  chosen: (parts: string[]) => `It uses ${parts.join(' and ')}.`,
  chosenEarlier: (parts: string[]) =>
    `It uses ${parts.join(' and ')}, chosen before the latest edits.`,
  scoreNow: (score: string) => `On held-out examples it gets ${score}.`,
  catches: (label: string, caught: number, cases: number, falseAlarms: number) =>
    `It catches ${number(caught)} of the ${number(cases)} “${label}”, with ${counted(falseAlarms, 'false alarm')}.`,
  notScored: (count: number) =>
    `The score leaves out ${counted(count, 'added example')}, as they are far harder than the others.`,
  onSample: (size: number) => `That is on a sample of ${counted(size, 'example')}.`,
  choiceCancelled: (parts: string[]) =>
    `Choosing was cancelled, so it uses ${parts.join(' and ')}.`,
  importances: 'What matters most',
  importanceHint: (regression: boolean, more: number) =>
    `The ${regression ? 'R²' : 'accuracy'} that is lost when a feature is shuffled.${more > 0 ? ` ${counted(more, 'other matters', 'others matter')} less.` : ''}`,
  nothingMatters: 'No column clearly matters.',
  byTime: (column: string, score: string) =>
    `Going by “${column}”, later rows were predicted from earlier ones. That gives ${score}, and rows that are later still may do worse.`,
  noBetter: (score: string, baseline?: string) =>
    `On held-out examples this model gets ${score}, which is not clearly better than always giving ${baseline ? `the commonest class (${baseline})` : 'the mean'}.`,
  dominant: (column: string, share: string) =>
    `“${column}” makes up ${share} of the distance to the neighbours, so the other features hardly count.`,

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

  intervalHolds: (share: string, byTime: boolean) =>
    byTime
      ? `Such an interval held the true value for ${share} of the latest examples.`
      : `Such an interval holds the true value for ${share} of rows like the examples.`,
  setHolds: (labels: string[], share: string, byTime: boolean) =>
    `Not ruled out: ${labels.join(', ')}. Such a list ${byTime ? `had the true label for ${share} of the latest examples` : `has the true label for at least ${share} of rows like the examples`}.`,
  fewAlike: 'Too few held-out answers were like this one to say how often it is right.',
  wasRight: (low: string, high: string, right: string, count: number, calibrated: boolean) =>
    `Of ${counted(count, 'held-out answer')} with ${low === high ? low : `${low} to ${high}`} ${calibrated ? 'confidence' : 'of the vote'}, ${right} were right.`,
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
};

export type ExplanationStrings = typeof englishExplanation & Strings;

export function withExplanation(strings: Strings): ExplanationStrings {
  return overlay(englishExplanation, strings);
}
