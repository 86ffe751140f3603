/**
 * Scaled rows, followed by the numbers of each of their texts: the embedder's vector, or else the text's TF-IDF,
 * hashed with signs into a fixed width. It needs no labels.
 */
import { checkSize } from '../../base/limits.js';
import type { Examples } from '../examples/examples.js';
import { spaceFor, transformRow } from '../../search/metrics/space.js';
import { costOfTexts, TfIdf, vocabularyOf } from '../../features/text/tf-idf.js';
import type { Transform } from '../../search/metrics/transform.js';
import type { Projection } from './projection.js';
import { inBlocks } from '../../base/scheduling.js';

const HASHED_WIDTH = 512;

const vocabularies = new WeakMap<Examples['lineage'], WeakMap<Examples, TfIdf>>();

async function tfIdfOf(examples: Examples, signal?: AbortSignal): Promise<TfIdf> {
  const { lineage, cells, fields } = examples;
  const known = vocabularies.get(lineage) ?? vocabularies.set(lineage, new WeakMap()).get(lineage)!;
  if (!known.has(examples)) {
    const rows = await cells.rows(signal);
    const vocabulary = await vocabularyOf(
      Array.from(rows, (row) => fields.texts![row]),
      { signal },
    );
    known.set(examples, new TfIdf(vocabulary));
  }
  return known.get(examples)!;
}

/** Adds a text's known terms to zeros. Gives the length that they leave of a unit vector. */
function hash({ terms, positions, weights, length, unknown }: TfIdf, out: Float64Array): number {
  for (let i = 0; i < length; i++) {
    if (positions[i] >= 0) {
      out[(terms[i] >>> 8) % HASHED_WIDTH] += terms[i] & 1 ? weights[i] : -weights[i];
    }
  }
  let squares = 0;
  for (let j = 0; j < HASHED_WIDTH; j++) squares += out[j] * out[j];
  if (squares === 0) return 1;
  // Terms that share a coordinate would otherwise make some texts shorter, and so nearer to all.
  const scale = Math.sqrt(Math.max(0, 1 - unknown) / squares);
  for (let j = 0; j < HASHED_WIDTH; j++) out[j] *= scale;
  return Math.sqrt(unknown);
}

/**
 * A text has two more coordinates, at right angles to all terms. An example with no words lies along the first. A query lies along
 * the second as far as its terms are unknown. So what has no term in common is as far apart as unit vectors at right angles.
 */
export async function expanded(
  examples: Examples,
  transform: Transform | undefined,
  signal?: AbortSignal,
): Promise<Projection> {
  const { encoding, schema } = examples;
  const space = spaceFor('euclidean', 2, encoding.dimensions, transform);
  const length = schema?.embedder?.length ?? HASHED_WIDTH;
  const factors = encoding.texts.map(({ column }) => transform?.weight?.[column] ?? 1);
  const used = [...factors.keys()].filter((column) => factors[column] > 0);
  const tfIdf = used.length > 0 && !schema!.embedder ? await tfIdfOf(examples, signal) : undefined;
  const scaled = encoding.texts.length < encoding.features.length ? space.width : 0;
  const width = scaled + used.length * (length + 2);
  const point = new Float64Array(width);
  const parts = used.map((_, i) =>
    point.subarray(scaled + i * (length + 2)).subarray(0, length + 2),
  );
  return {
    width,
    readers: factors.map((factor) => (factor > 0 ? tfIdf : undefined)),
    async project(rows, asQueries, call) {
      const { count, texts, vectors } = rows;
      checkSize(count, width);
      const data = new (scaled ? Float64Array : Float32Array)(count * width);
      await inBlocks(count, width + costOfTexts(texts), call, (start, end) => {
        for (let row = start; row < end; row++) {
          point.fill(0);
          if (scaled) transformRow(space, rows, row, point, 0, asQueries);
          parts.forEach((part, i) => {
            const column = used[i];
            const text = texts![row][column];
            if (!tfIdf) part.set(vectors![row]![column]);
            part[length + Number(asQueries)] = tfIdf
              ? hash(tfIdf.read(text, column), part)
              : Number(!text);
            const factor = factors[column];
            for (let j = 0; factor !== 1 && j < part.length; j++) part[j] = part[j] * factor + 0;
          });
          data.set(point, row * width);
        }
      });
      return { data, dimensions: width, count };
    },
  };
}
