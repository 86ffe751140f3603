/** Why a search took the backend that it did. `backendReason` is several of these clauses, joined as they are. */
import { word, type Message } from '../../base/wording.js';
import type { GPU_REASON_TEXTS } from './gpu-reasons.js';

const REASON_TEXTS = {
  // A reason opens with one of these: whether the GPU took part, and why.
  named: ({ backend }: { backend: string }) => `The ${backend} backend was asked for by name`,
  noWebGpu: () => 'WebGPU is not available',
  fewDimensions: ({ dimensions }: { dimensions: number }) =>
    `A GPU does not help in ${dimensions} dimensions`,
  notLoaded: () => 'WebGPU did not load',
  smallJob: () => 'The job is too small for a GPU',

  // Which of the CPU's backends.
  tree: () => ', so the KD-tree answers',
  fewQueries: () => ', and a scan is faster than building a KD-tree for so few queries',
  noPruning: ({ dimensions }: { dimensions: number }) =>
    `, and a KD-tree cannot prune enough in ${dimensions} dimensions`,

  // What slows it down.
  noWorkers: ({ detail }: { detail: string }) => `; it is slower because ${detail}`,
  /** It is `second` after `noWorkers`. */
  noWasm: ({ detail, second }: { detail: string; second: boolean }) =>
    `${second ? ', and' : '; it is slower because'} ${detail}`,

  end: () => '.',
};

export type ReasonTexts = typeof REASON_TEXTS & typeof GPU_REASON_TEXTS;

export type ReasonClause = Message<ReasonTexts>;

export function clause<Code extends keyof ReasonTexts>(
  code: Code,
  ...[values]: Parameters<ReasonTexts[Code]>
): ReasonClause {
  return { code, values: values ?? {} } as ReasonClause;
}

export interface Explained {
  /** In English. */
  reason: string;
  /** The same for another language to word. */
  clauses: ReasonClause[];
}

/** `more` has the words of any clauses that are not here. */
export function explained(parts: ReasonClause[], more?: object): Explained {
  const clauses = [...parts, clause('end')];
  return {
    reason: clauses.map((each) => word(each, REASON_TEXTS) ?? word(each, more)).join(''),
    clauses,
  };
}
