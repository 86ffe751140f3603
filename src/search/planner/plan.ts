/** The choice of backend, with its reason: a pure function of the workload and the machine's abilities. */
import { clause, explained, type Explained, type ReasonClause } from './reasons.js';
import type { BackendName, Simd } from '../types.js';
import {
  fastest,
  gpuRoute,
  LARGE_JOB,
  WIDE,
  type Machine,
  type Route,
  type Workload,
} from './routes.js';

export interface Plan extends Route, Explained {
  backend: BackendName;
  /** As in a request. */
  maxTerms?: number;
  floatProducts?: boolean;
  /** Set if a trial of the KD-tree might give a better plan. It says which kernels to try. */
  trial?: Simd;
  /** Set under `auto` if a GPU might be faster, which only a measurement can tell. */
  gpuCandidate?: {
    /** The CPU's estimated milliseconds for this call. */
    time: number;
    gpu: Route;
    /** The end of `reason`, which says why this is the CPU's best route. */
    cpuReason: ReasonClause[];
  };
}

/** Less work than this repays neither a trial nor a look for a GPU. In nanoseconds. */
const TINY_JOB = 5e6;

/** No GPU answers a call in less than this. In nanoseconds. */
const GPU_LATENCY = 0.1e6;

/** With fewer numbers in the rows, the CPU's own part of a GPU's query is most of a scan's. */
const MIN_GPU_NUMBERS = 1 << 17;

/** The scan must beat the tree by this factor, and by this many nanoseconds, to replace it. */
const CLEAR_FACTOR = 1.1;
const CLEAR_MARGIN = 0.2e6;

/** A tree that looks at less than this share of the rows beats a GPU that looks at all. */
const WELL_PRUNED = 0.03;

interface RouteDecision {
  route: Route & { time?: number };
  /** Why not the GPU, and then why this route of the CPU's. */
  why: ReasonClause[];
  open?: boolean;
}

function decide(workload: Workload, machine: Machine): RouteDecision {
  const { backend, rows, dimensions, tried } = workload;
  if (backend !== 'auto') {
    const route =
      backend === 'webgpu' ? gpuRoute(workload, machine) : fastest(workload, machine, backend);
    return { route, why: [clause('named', { backend })] };
  }
  const [tree, scan] = [fastest(workload, machine, 'kdtree'), fastest(workload, machine, 'scan')];
  const scanWins = !!machine.lost.tree || tree.time > scan.time * CLEAR_FACTOR + CLEAR_MARGIN;
  const route = scanWins ? scan : tree;
  const prunes = !!tried && tried.visited < WELL_PRUNED;
  const cpu: ReasonClause = !scanWins
    ? clause('tree')
    : dimensions < WIDE && (prunes || !tried)
      ? clause('fewQueries')
      : clause('noPruning', { dimensions });
  if (!machine.gpu) return { route, why: [clause('noWebGpu'), cpu] };
  if (prunes) return { route, why: [clause('fewDimensions', { dimensions }), cpu] };
  const repaying = scanWins && !workload.bits ? TINY_JOB : LARGE_JOB;
  const latency = GPU_LATENCY * workload.earlier.calls;
  const open = rows * dimensions >= MIN_GPU_NUMBERS && route.time >= Math.max(repaying, latency);
  return { route, why: [clause(open ? 'notLoaded' : 'smallJob'), cpu], open };
}

/** A trial is worth its time if the tree could save more than that, by pruning nearly everything. */
function trialFor(workload: Workload, machine: Machine, time: number): Simd | undefined {
  const { backend, dimensions, tried } = workload;
  const mayUseTree = backend === 'kdtree' || (backend === 'auto' && dimensions < WIDE);
  if (tried || machine.lost.tree || !mayUseTree) return undefined;
  const ideal = fastest({ ...workload, tried: { visited: 0, blurred: 0 } }, machine, 'kdtree');
  if (time < ideal.time * CLEAR_FACTOR + TINY_JOB) return undefined;
  return machine.wasmHere ? machine.simd : 'none';
}

export function plan(workload: Workload, machine: Machine): Plan {
  const { route, why, open } = decide(workload, machine);
  const { time = 0, ...chosen } = route;
  const { index, simd } = chosen;
  const able = { ...machine, simd: 'plain' as const, wasmHere: true, wasmInWorker: true };
  const missesSimd =
    machine.lost.wasm &&
    simd === 'none' &&
    index !== 'webgpu' &&
    decide(workload, able).route.simd !== 'none';
  const { lost } = machine;
  if (lost.workers) why.push(clause('noWorkers', { detail: lost.workers }));
  if (missesSimd) why.push(clause('noWasm', { detail: lost.wasm!, second: !!lost.workers }));
  const backend = index === 'webgpu' || index === 'kdtree' ? index : 'scan';
  const share = workload.queries / (workload.queries + workload.earlier.queries);
  return {
    ...chosen,
    backend,
    ...explained(why),
    trial: trialFor(workload, machine, time),
    gpuCandidate: open
      ? { time: (time * share) / 1e6, gpu: gpuRoute(workload, machine), cpuReason: why.slice(1) }
      : undefined,
  };
}
