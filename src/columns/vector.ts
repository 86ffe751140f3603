import { knnError } from '../core/error.js';
import type { Column } from '../table/infer/columns.js';
import type { Guess } from '../table/infer/types.js';
import { parseVector, readVectors } from '../table/infer/vectors.js';
import { note } from '../core/messages/notes.js';
import { meanOf, type FittedFeature, type Fitting } from './fit-feature.js';

/** Their length is that of the middle one in a sample, so that an odd one out is the one to be named. */
export async function fitVectors(
  { table, index, name }: Column,
  { texts }: Guess,
  { missing, findings, signal }: Fitting,
): Promise<FittedFeature> {
  const lengths = texts
    .slice(0, 15)
    .flatMap((text) => parseVector(text)?.length ?? [])
    .sort((a, b) => a - b);
  const length = lengths[lengths.length >> 1];
  const { values, unread } = await readVectors(table, index, length ?? 1, missing, signal);
  if (unread.length > 0) {
    throw knnError('wordInExamples', { ...table.cite(unread[0], index), type: 'vector', length });
  }
  findings.notes.push(note('vector', name, length ?? 1));
  const means = Array.from({ length: length ?? 1 }, (_, j) =>
    meanOf(name, values, j === 0 ? findings : undefined, length ?? 1, j),
  );
  return { feature: { type: 'vector', means }, cells: values };
}
