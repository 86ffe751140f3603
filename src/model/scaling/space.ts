/** The space that the options call for: a metric, on features under a scaling and weights. */
import { knnError } from '../../base/error.js';
import { MAX_MAGNITUDE } from '../../base/limits.js';
import type { Matrix } from '../../base/matrix.js';
import { inBlocks } from '../../base/scheduling.js';
import { orderOf, spaceFor, type Space } from '../../search/metrics/space.js';
import { identity, type Transform } from '../../search/metrics/transform.js';
import type { Examples } from '../examples/examples.js';
import { encodingOf, withUsedCategories } from '../examples/schema.js';
import { trainingSetOf } from '../examples/training-set.js';
import type { SelectedParameters } from '../in-force.js';
import { modelError } from '../messages.js';
import type { InForce } from '../options.js';
import { checkDomain } from './domain.js';
import { SCALERS, type ScalerInput } from './scalers.js';
import { summarizeColumns } from './statistics.js';

/** What a space needs of a model. */
export interface SpaceBasis {
  examples: Examples;
  selection?: SelectedParameters;
}

export type SpaceOptions = Pick<InForce, 'metric' | 'p' | 'scale' | 'featureWeights'>;

/** The option `featureWeights` as a factor per feature. A list of numbers may have one for all of its items. */
export function factorsOf(
  { encoding: { features }, schema }: Examples,
  given: NonNullable<InForce['featureWeights']>,
): Float64Array {
  const names = features.map(({ name }) => name);
  const sources = schema?.features.map(({ name }) => name) ?? names;
  let factors = new Map(Object.entries(given));
  if (Array.isArray(given)) {
    const keys = [sources, names].find(({ length }) => length === given.length);
    if (!keys) {
      throw modelError('wrongWeightCount', { weights: given.length, features: sources.length });
    }
    factors = new Map(keys.map((name, i) => [name, given[i]]));
  }
  const known = new Set([...sources, ...names]);
  const key = [...factors.keys()].find((name) => !known.has(name));
  if (key !== undefined) {
    throw modelError('unknownWeight', { name: 'featureWeights', key, known: sources });
  }
  const weights = Float64Array.from(
    features,
    ({ name, source }) => factors.get(name) ?? factors.get(source?.name ?? name) ?? 1,
  );
  if (weights.some(Boolean)) return weights;
  throw knnError('invalidOption', {
    name: 'featureWeights',
    value: given,
    expected: 'featureWeights',
  });
}

export async function scalerInput(
  { examples, selection }: SpaceBasis,
  signal?: AbortSignal,
): Promise<ScalerInput> {
  const { schema, cellCounts, encoding } = examples;
  return {
    corpus: (await trainingSetOf(examples, signal)).corpus,
    oneHot: encoding.oneHot,
    featureOf: encoding.featureOf,
    get usedWidth() {
      return (schema ? encodingOf(withUsedCategories(schema, cellCounts!.values)) : encoding)
        .dimensions;
    },
    learned: selection?.learned,
    signal,
  };
}

/** Adds to a scaling the user's factors, and the coordinates for missing categories. */
export function withFactors(
  examples: Examples,
  { metric, p, featureWeights }: SpaceOptions,
  scaling?: Transform,
): Transform | undefined {
  const categories = examples.schema && examples.encoding.hasCategories;
  if (!featureWeights && !categories) return scaling;
  const { features, featureOf, dimensions } = examples.encoding;
  const transform = { ...(scaling ?? identity(dimensions)) };
  if (featureWeights) {
    const factors = factorsOf(examples, featureWeights);
    transform.weight = Float64Array.from(
      featureOf,
      (f, j) => factors[f] * (scaling?.weight?.[j] ?? 1),
    );
  }
  if (categories) {
    const blocks = features
      .filter(({ oneHot }) => oneHot)
      .map(({ column, width }): [number, number] => [column, column + width]);
    transform.missingCategories = { blocks, p: orderOf(metric, p) };
  }
  return transform;
}

/** The model must have examples. */
export async function transformOf(
  model: SpaceBasis,
  options: SpaceOptions,
  signal?: AbortSignal,
): Promise<Transform | undefined> {
  const { examples } = model;
  const scaling =
    options.scale === 'none'
      ? undefined
      : await SCALERS[options.scale](await scalerInput(model, signal));
  const transform = withFactors(examples, options, scaling);
  // Only unscaled values can be so large that a factor takes them past the limit.
  if (!scaling && transform?.weight) {
    const columns = await summarizeColumns((await trainingSetOf(examples, signal)).corpus, signal);
    if (
      columns.some(({ min, max }, j) => Math.max(-min, max) * transform.weight![j] > MAX_MAGNITUDE)
    ) {
      throw modelError('weightTooLarge', { limit: MAX_MAGNITUDE });
    }
  }
  return transform;
}

/** By the examples, and then by their selection if they have one: the latest space, and what it was made from. Every edit replaces their lineage. */
const latestSpaces = new WeakMap<
  Examples,
  WeakMap<object, { lineage: object; options: SpaceOptions; space: Space }>
>();

/** The same object for as long as the model and these options stay the same. */
export async function spaceOf(
  model: SpaceBasis,
  options: SpaceOptions,
  signal?: AbortSignal,
): Promise<Space> {
  const { examples, selection: key = examples } = model;
  const { lineage, dimensions } = examples;
  const { metric, p, scale, featureWeights } = options;
  const known =
    latestSpaces.get(examples) ?? latestSpaces.set(examples, new WeakMap()).get(examples)!;
  const latest = known.get(key);
  const before = latest?.lineage === lineage ? latest.options : undefined;
  if (
    before?.metric === metric &&
    before.p === p &&
    before.scale === scale &&
    before.featureWeights === featureWeights
  ) {
    return latest!.space;
  }
  await checkDomain(model.examples, options, signal);
  const space = spaceFor(metric, p, dimensions, await transformOf(model, options, signal));
  known.set(key, { lineage, options, space });
  return space;
}

/** Throws at a value that a tiny divisor makes huge. A curve keeps it small. */
export async function checkQueries(
  { data, dimensions, count }: Matrix,
  { transform }: Space,
  signal?: AbortSignal,
): Promise<void> {
  if (!transform || transform.curves) return;
  const { offset, divisor, weight } = transform;
  await inBlocks(count, dimensions, { signal }, (start, end) => {
    for (let row = start; row < end; row++) {
      for (let j = 0; j < dimensions; j++) {
        const value = data[row * dimensions + j];

        if (
          Math.abs(value - offset[j]) * Math.max(1, weight?.[j] ?? 1) >
          MAX_MAGNITUDE * divisor[j]
        ) {
          throw modelError('numberTooLarge', {
            row,
            column: j,
            value,
            limit: MAX_MAGNITUDE,
            scaled: true,
          });
        }
      }
    }
  });
}
