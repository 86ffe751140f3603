/** The strings of the neighbours, the map and the lesson, which load with them. */
import { counted } from '../../errors/quote.js';
import type { Strings } from './en.js';

const englishEvidence = {
  neighbors: (k: number) => (k === 1 ? 'Nearest neighbour' : `${k} nearest neighbours`),
  example: 'Example',
  rowName: (row: number) => `Row ${row}`,
  idName: (id: number) => `Id ${id}`,
  distance: 'Distance',
  weight: 'Weight',
  mostlyFrom: 'Mostly from',
  sameValues: 'no difference',
  tiedMark: 'tied',
  tied: (count: number) => `${counted(count, 'more example')} at the same distance also voted.`,
  shading: 'The stronger a cell’s colour, the more of the distance it makes up.',
  someFeatures: (shown: number, all: number) =>
    `These are the ${shown} of ${all.toLocaleString('en')} features that make up most.`,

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
    `The shading is a slice: the prediction with the other ${others === 1 ? 'feature' : `${others} features`} held at your example’s values. Distances use every feature, so a point that looks close may be far.`,
  mapProjection: (features: number, byLabels: boolean) =>
    `All ${features.toLocaleString('en')} features, projected on the two directions that ${byLabels ? 'best part these examples’ labels, which flatters them' : 'spread the examples most'}. Distances use every direction, so a point that looks close may be far. Press a point to try it.`,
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
  lessonNoSplits: 'The map shows the splits only where there are two features, both numbers.',
  lessonLeaves:
    'This is the textbook’s tree. The real index keeps up to 64 points in a leaf, which is faster and finds the same neighbours.',
  stepButtons: { start: 'Start', back: 'Back', next: 'Next', end: 'End' },
  stepOf: (step: number, steps: number) => `Step ${step} of ${steps}`,
  examined: (count: number, all: number) =>
    `Examined ${count} of ${counted(all, 'point')}. A full scan examines all ${all}.`,
  steps: {
    start: () =>
      'Each node splits its region at the median, on each axis in turn. Step through the search.',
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

export type EvidenceStrings = Strings & typeof englishEvidence;

/** English has these in a file apart. Any other language has all in one. */
export function withEvidence(strings: Strings): EvidenceStrings {
  return { ...englishEvidence, ...strings };
}
