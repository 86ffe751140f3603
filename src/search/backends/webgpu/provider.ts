import type { BackendFailure, GpuProvider } from '../../types.js';

/** A dispatch is never made smaller than this many terms. */
const MIN_TERMS = 2 ** 22;

export function defaultGpu(): GpuProvider | undefined {
  return globalThis.navigator?.gpu;
}

/** What has gone wrong on a GPU. */
interface GpuFailures {
  count: number;
  message?: string;
  /** A quarter of the smallest dispatch that has failed. */
  maxTerms?: number;
}

const failures = new WeakMap<GpuProvider, GpuFailures>();

/** They are kept for the life of the page, as a browser blocks a site that loses its device again and again. */
export function gpuFailuresOf(gpu = defaultGpu()): GpuFailures {
  return (gpu && failures.get(gpu)) ?? { count: 0 };
}

export function recordGpuFailure(
  { kind, message, terms }: BackendFailure,
  gpu = defaultGpu(),
): void {
  if (!gpu || kind !== 'gpu') return;
  const { count, maxTerms } = gpuFailuresOf(gpu);
  const smaller =
    terms > 0 ? Math.max(MIN_TERMS, Math.min(terms / 4, maxTerms ?? Infinity)) : maxTerms;
  failures.set(gpu, { count: count + 1, message, maxTerms: smaller });
}
