/** Why a search took the backend that it did. `backendReason` is several of these clauses, joined as they are. */
import { word, type Message } from '../../base/wording.js';

/** Measured milliseconds a query. */
interface Times {
  cpu: number;
  gpu: number;
}

const milliseconds = (time: number): string => `${Number(time.toPrecision(2))} ms`;
const cpuTook = (time: number): string => `the CPU took ${milliseconds(time)} a query`;

export const REASON_TEXTS = {
  // A reason opens with one of these: whether the GPU took part, and why.
  named: ({ backend }: { backend: string }) => `The ${backend} backend was asked for by name`,
  noWebGpu: () => 'WebGPU is not available',
  fewDimensions: ({ dimensions }: { dimensions: number }) =>
    `A GPU does not help in ${dimensions} dimensions`,
  notLoaded: () => 'WebGPU did not load',
  smallJob: () => 'The job is too small for a GPU',
  software: () => 'WebGPU has only a software adapter',
  failed: ({ detail }: { detail: string }) => `WebGPU failed (${detail})`,
  shortJob: ({ cpu }: Pick<Times, 'cpu'>) =>
    `The job was too short to wait for a GPU, as ${cpuTook(cpu)}`,
  /** Unless it is `exact`, the GPU's time is a lower bound. */
  trial: ({ cpu, gpu, exact }: Times & { exact: boolean }) =>
    `By a trial WebGPU would take ${exact ? '' : 'at least '}${milliseconds(gpu)} after an upload, where ${cpuTook(cpu)}`,
  shared: ({ cpu, gpu, share }: Times & { share: number }) =>
    `WebGPU answered ${Math.round(100 * share)}% of the queries: it took ${milliseconds(gpu)} and ${cpuTook(cpu)}`,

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

export type ReasonTexts = typeof REASON_TEXTS;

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

export function explained(parts: ReasonClause[]): Explained {
  const clauses = [...parts, clause('end')];
  return { reason: clauses.map((each) => word(each, REASON_TEXTS)).join(''), clauses };
}
