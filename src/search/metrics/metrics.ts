/** The values of the option `metric`. */
import { hamming, jaccard } from './bits.js';
import { cosine } from './cosine.js';
import { haversine } from './haversine.js';
import type { MetricDescriptor } from './metric.js';

const euclidean: MetricDescriptor = { order: 2, worthTuning: () => true };

const manhattan: MetricDescriptor = { order: 1, worthTuning: () => true };

const minkowski: MetricDescriptor = { worthTuning: () => false };

const mahalanobis: MetricDescriptor = { order: 2, whitens: true, worthTuning: () => false };

/** One category that differs would decide the whole distance. */
const chebyshev: MetricDescriptor = {
  order: Infinity,
  worthTuning: (hasCategories) => !hasCategories,
};

export const METRICS = {
  euclidean,
  manhattan,
  minkowski,
  chebyshev,
  cosine,
  mahalanobis,
  haversine,
  hamming,
  jaccard,
};

export type Metric = keyof typeof METRICS;

export const METRIC_ALIASES = {
  e: 'euclidean',
  l2: 'euclidean',
  m: 'manhattan',
  l1: 'manhattan',
} as const;

/** Whether the metric's features are a latitude and a longitude. */
export function isGeographic(metric: Metric): boolean {
  return !!METRICS[metric].domain?.geographic;
}

/** The nearest value that the metric takes in a column. */
export function nearestAllowed(metric: Metric, value: number, column: number): number {
  return METRICS[metric].domain?.nearest(value, column) ?? value;
}
