import type { BackendFailure, GpuProvider } from '../../types.js';

/** A dispatch is never made smaller than this many terms. */
const MIN_TERMS = 2 ** 22;

export function defaultGpu(): GpuProvider | undefined {
  return globalThis.navigator?.gpu;
}

/** What has gone wrong on a GPU. */
export interface Mishaps {
  count: number;
  message?: string;
  /** A quarter of the smallest dispatch that has failed. */
  maxTerms?: number;
}

const mishaps = new WeakMap<GpuProvider, Mishaps>();

/** They are kept for the life of the page, as a browser blocks a site that loses its device again and again. */
export function mishapsOf(gpu = defaultGpu()): Mishaps {
  return (gpu && mishaps.get(gpu)) ?? { count: 0 };
}

export function noteMishap({ kind, message, terms }: BackendFailure, gpu = defaultGpu()): void {
  if (!gpu || kind !== 'gpu') return;
  const { count, maxTerms } = mishapsOf(gpu);
  const smaller =
    terms > 0 ? Math.max(MIN_TERMS, Math.min(terms / 4, maxTerms ?? Infinity)) : maxTerms;
  mishaps.set(gpu, { count: count + 1, message, maxTerms: smaller });
}
