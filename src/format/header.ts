/** The header of a model file, and how that of an earlier version becomes the present one. */
import {
  encodedWidth,
  isTextList,
  type EncodedFeature,
  type FeatureEncoder,
} from '../columns/schema.js';
import { isLabel, type Label } from '../core/label.js';
import type { Chosen } from '../learn/selection/selection.js';
import { OPTIONS } from '../learn/options.js';

export const ARRAY_TYPES = {
  uint8: Uint8Array,
  int16: Int16Array,
  uint32: Uint32Array,
  float32: Float32Array,
  float64: Float64Array,
};

/** An array that follows the header. */
export interface Section {
  name: string;
  type: keyof typeof ARRAY_TYPES;
  length: number;
  /** From the end of the header's padding. */
  offset: number;
}

export interface Header {
  /** What a reader must know to give the model's answers. It may pass over any other field or section. */
  requires: string[];
  count: number;
  dimensions: number;
  nextId: number;
  labels: readonly Label[];
  options: Record<string, unknown>;
  schema?: FeatureEncoder;
  task?: 'regression' | 'search';
  /** What was learned is in sections. */
  chosen?: Omit<Chosen, 'learned'>;
  sections: Section[];
}

interface HeaderV1 extends Omit<Header, 'requires' | 'schema' | 'sections'> {
  type: Section['type'];
  encoding?: FeatureEncoder;
}

/** Version 1 has three sections in a fixed order, and two types of feature, which its fields tell apart. */
export function fromVersion1({ type, encoding, ...header }: HeaderV1): Header {
  const { count, dimensions } = header;
  const typed = (feature: object): EncodedFeature =>
    ({ ...feature, type: 'categories' in feature ? 'category' : 'number' }) as EncodedFeature;
  return {
    ...header,
    requires: [],
    schema: encoding && { ...encoding, features: encoding.features.map(typed) },
    sections: [
      { name: 'ids', type: 'uint32', length: count, offset: 0 },
      { name: 'groups', type: 'uint32', length: count, offset: 4 * count },
      { name: 'rows', type, length: count * dimensions, offset: 8 * count },
    ],
  };
}

const isCount = (value: unknown): boolean => Number.isSafeInteger(value) && (value as number) >= 0;

function isFeature(feature: EncodedFeature, width = 0): boolean {
  if (
    typeof feature.name !== 'string' ||
    (width > 0 && !(isCount(feature.position) && feature.position! < width))
  ) {
    return false;
  }
  switch (feature.type) {
    case 'number':
      return (
        Number.isFinite(feature.mean) &&
        typeof (feature.unit ?? '') === 'string' &&
        [undefined, '.', ','].includes(feature.decimal)
      );
    case 'ordinal':
      return Number.isFinite(feature.mean) && isTextList(feature.levels);
    case 'date':
      return Number.isFinite(feature.mean);
    case 'vector':
      return feature.means.every(Number.isFinite);
    case 'category':
      return isTextList(feature.categories);
  }
}

function isSchema({
  label,
  features,
  matchCase,
  missing = [],
  keep = [],
  layout,
}: FeatureEncoder): boolean {
  return (
    typeof label === 'string' &&
    typeof matchCase === 'boolean' &&
    isTextList(missing) &&
    isTextList(keep) &&
    (!layout || (isCount(layout.width) && isCount(layout.label))) &&
    features.every((feature) => isFeature(feature, layout?.width))
  );
}

function isChoice({ task, k = 1, scale = 'none', evidence }: Chosen): boolean {
  return (
    ['classification', 'regression'].includes(task) &&
    isCount(k) &&
    k > 0 &&
    OPTIONS.scale.choices.some((name) => name === scale && name !== ('auto' as string)) &&
    (!evidence ||
      (['accuracy', 'weightedAccuracy', 'r2'].includes(evidence.measure) &&
        [evidence.score, evidence.baseline, evidence.unscaled ?? 0].every(Number.isFinite)))
  );
}

/** It may throw, where a field is not even of the right kind. */
export function isSound({
  count,
  dimensions,
  nextId,
  labels,
  options,
  schema,
  task,
  chosen,
  sections,
}: Header): boolean {
  return (
    [count, dimensions, nextId].every(isCount) &&
    nextId < 2 ** 32 &&
    labels.every(isLabel) &&
    new Set(labels).size === labels.length &&
    options instanceof Object &&
    [undefined, 'regression', 'search'].includes(task) &&
    (chosen === undefined || isChoice(chosen)) &&
    sections.every(
      ({ type, length, offset }) =>
        Object.hasOwn(ARRAY_TYPES, type) && isCount(length) && isCount(offset),
    ) &&
    (schema === undefined ||
      (isSchema(schema) && (count === 0 || encodedWidth(schema) === dimensions)))
  );
}
