/** What the KD-tree lesson says. It loads with that. */
import { counted, number } from '../../base/wording.js';
import { overlay } from '../messages.js';
import type { Strings } from './element.js';

export const englishLesson = {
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

export type LessonStrings = typeof englishLesson & Strings;

export function withLesson(strings: Strings): LessonStrings {
  return overlay(englishLesson, strings);
}
