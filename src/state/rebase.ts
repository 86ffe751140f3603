/** Moves the examples that a user added on to a newer version of the page's data. */
import { prepareEdit } from '../dataset/edits.js';
import { readLabels, readRows } from '../dataset/read-rows.js';
import { dimensionsOf, type Model } from '../learn/model.js';
import type { EncodedFeature } from '../columns/schema.js';
import { inBlocks } from '../core/scheduling.js';
import type { State } from './provenance.js';

/** A name for each number of a row, which says all that its meaning depends on. */
function coordinates(features: EncodedFeature[]): string[] {
  return features.flatMap((feature) => {
    const { name, type } = feature;
    const key = (...details: unknown[]): string => JSON.stringify([name, type, ...details]);
    if (type === 'category') return feature.categories.map((category) => key(category));
    if (type === 'vector') return feature.means.map((_, j) => key(j, feature.means.length));
    return key(type === 'number' ? feature.unit : type === 'ordinal' ? feature.levels : undefined);
  });
}

/**
 * For each number of a row of `to`, its position in a row of `from`, or -1 for a category that is new.
 * Nothing if a row of `from` cannot say what `to` needs: another label, feature or unit.
 */
export function columnMap(from: Model, to: Model): number[] | undefined {
  if (!from.encoder || !to.encoder) {
    const fits = !from.encoder && !to.encoder && dimensionsOf(from) === dimensionsOf(to);
    return fits ? [...Array(dimensionsOf(to)).keys()] : undefined;
  }
  const positionOf = new Map(coordinates(from.encoder.features).map((name, j) => [name, j]));
  const texts = new Set(
    from.encoder.features.flatMap((each) => (each.type === 'category' ? each.name : [])),
  );
  const known = (feature: EncodedFeature): boolean =>
    feature.type === 'category'
      ? texts.has(feature.name)
      : positionOf.has(coordinates([feature])[0]);
  if (from.encoder.label !== to.encoder.label || !to.encoder.features.every(known)) {
    return undefined;
  }
  return coordinates(to.encoder.features).map((name) => positionOf.get(name) ?? -1);
}

/** `next` with the examples that were added to `present`, where its columns fit them. It uses `next` up. */
export async function rebase(present: State, next: State, signal?: AbortSignal): Promise<State> {
  const map = columnMap(present.model, next.model);
  if (!map || present.provenance.origin !== 'page') return next;
  const { examples } = present.model;
  const first = examples.firstRowFrom(present.provenance.base.nextId);
  const added = await examples.select(
    await examples.corpus.rows(signal, (row) => row >= first),
    signal,
  );
  const { data, dimensions, count } = added.rows;
  const moved = new Float64Array(count * map.length);
  await inBlocks(count, map.length, { signal }, (start, end) => {
    for (let row = start; row < end; row++) {
      map.forEach(
        (from, j) => (moved[row * map.length + j] = from < 0 ? 0 : data[row * dimensions + from]),
      );
    }
  });
  const rows = await readRows({ data: moved, dimensions: map.length }, 0, { signal });
  // A correction may turn the labels from text into numbers, or back.
  const spelled = new Map(
    next.model.examples.classes.labels.map((label) => [String(label), label]),
  );
  const labels = Array.from(
    added.groups,
    (group) => spelled.get(String(added.labels[group])) ?? added.labels[group],
  );
  const edit = {
    type: 'add',
    examples: { ...(await readLabels(labels, rows, signal)), payloads: added.payloads },
  } as const;
  return { ...next, model: (await prepareEdit(next.model, edit, signal))() };
}
