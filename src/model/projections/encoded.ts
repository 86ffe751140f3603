/** Scaled rows, followed by the coordinates of each raw value: its vector, or else what its type's encoder makes of it. */
import { checkSize } from '../../base/limits.js';
import { forEachInBlocks } from '../../base/scheduling.js';
import { spaceFor, transformRow } from '../../search/metrics/space.js';
import type { Transform } from '../../search/metrics/transform.js';
import { rawTypeOf } from '../examples/column-types.js';
import type { Examples } from '../examples/examples.js';
import type { Projection } from './projection.js';

/**
 * A raw value has two more coordinates, at right angles to all others. An example's that is empty lies along the first. A query's lies
 * along the second as far as the encoder does not know it. So values with nothing in common are as far apart as unit vectors at right angles.
 */
export async function encodingProjection(
  examples: Examples,
  transform: Transform | undefined,
  signal?: AbortSignal,
): Promise<Projection> {
  const { encoding, schema } = examples;
  const space = spaceFor('euclidean', 2, encoding.dimensions, transform);

  const factors = encoding.raw.map(({ column }) => transform?.weight?.[column] ?? 1);
  const used = [...factors.keys()].filter((column) => factors[column] > 0);
  const type = used.length > 0 && !schema!.embedder ? await rawTypeOf(schema, signal) : undefined;
  const encoder = await type?.encoderFor!(examples, signal);
  const length = encoder?.width ?? schema?.embedder?.length ?? 0;
  const scaled = encoding.raw.length < encoding.features.length ? space.width : 0;
  const width = scaled + used.length * (length + 2);
  const point = new Float64Array(width);
  const parts = used.map((_, i) =>
    point.subarray(scaled + i * (length + 2)).subarray(0, length + 2),
  );
  return {
    width,
    warningsOf: (values) =>
      used.flatMap((i) => encoder?.warningsOf(values[i], encoding.raw[i]) ?? []),
    async project(rows, asQueries, call) {
      const { count, raw, vectors, heldOut } = rows;
      checkSize(count, width);
      const data = new (scaled ? Float64Array : Float32Array)(count * width);
      await forEachInBlocks(count, width + (encoder?.costOf(raw) ?? 0), call, (row) => {
        point.fill(0);
        if (scaled) transformRow(space, rows, row, point, 0, asQueries);
        parts.forEach((part, i) => {
          const column = used[i];
          const value = raw![row][column];
          if (!encoder) part.set(vectors![row]![column]);
          part[length + Number(asQueries)] =
            encoder?.write(value, column, part, heldOut) ?? Number(!value);
          const factor = factors[column];
          for (let j = 0; factor !== 1 && j < part.length; j++) part[j] = part[j] * factor + 0;
        });
        data.set(point, row * width);
      });
      return { data, dimensions: width, count };
    },
  };
}
