/** The choice of backend, by a cost model: a pure function of the workload's shape and the machine's abilities. */
import {
  clause,
  explained,
  type Explained,
  type ReasonClause,
} from '../../core/messages/reasons.js';
import type { BackendName, IndexKind, Simd } from '../types.js';
import {
  costOf,
  treeVisits,
  WORKER_ROUND_TRIP,
  WORKER_START,
  workerCopy,
  type CpuIndexKind,
  type Shape,
} from './costs.js';

export interface Route {
  index: IndexKind;
  simd: Simd;
  /** 0 to run on the calling thread. */
  workers: number;
}

export interface Plan extends Route, Explained {
  backend: BackendName;
  /** As in a request. */
  maxTerms?: number;
  /** Set under `auto` if a GPU might be faster, which only a measurement can tell. */
  gpuCandidate?: {
    /** The CPU's estimated milliseconds for this call. */
    time: number;
    gpu: Route;
    /** The end of `reason`, which says why this is the CPU's best route. */
    cpuReason: ReasonClause[];
  };
}

export interface Workload extends Shape {
  backend: BackendName | 'auto';
  queries: number;
  /** Calls and queries already answered on these rows. As many again are expected to follow. */
  earlier: { calls: number; queries: number };
  /** The route whose index is already built. */
  built?: Route;
}

export interface Machine {
  /** Whether there is a WebGPU entry point. It may yet have no adapter. */
  gpu: boolean;
  /** Whether a worker can reach the same GPU. */
  gpuInWorker: boolean;
  simd: Simd;
  wasmHere: boolean;
  wasmInWorker: boolean;
  /** How many workers may be started. */
  workers: number;
  /** Why there are no workers, or no WebAssembly SIMD, where that is a fault. */
  lost: { workers?: string; wasm?: string };
}

/** A workload that takes the CPU less than this would not repay a GPU's latency. In nanoseconds. */
const TINY_JOB = 5e6;

/** With fewer numbers in the rows, the CPU's own part of a GPU's query is most of a scan's. */
const MIN_GPU_NUMBERS = 1 << 17;

/** Each drives a device of its own, with a share of the rows to encode and rank. */
const MAX_GPU_WORKERS = 4;
const MIN_GPU_SHARD_NUMBERS = 4e6;

/** Shorter jobs start no workers, however many of them come. In nanoseconds. */
const SMALL_JOB = 50e6;

/** Longer jobs leave the calling thread even where that is no faster. In nanoseconds. */
const LARGE_JOB = 150e6;

/** The scan must beat the tree by this factor, and by this many nanoseconds, to replace it. */
const CLEAR_FACTOR = 1.1;
const CLEAR_MARGIN = 0.2e6;

/** A tree that looks at less than this share of the rows beats a GPU that looks at all. */
const WELL_PRUNED = 0.01;

/** Beyond these, a sketch saves too little or its matrices grow too large. */
const SKETCH_DIMENSIONS = [96, 4096];

/** The SIMD kernels sum in 32 bits, with up to 2^15 per coordinate. */
const MAX_SIMD_DIMENSIONS = 65_000;

/** Each worker holds a whole tree, so their number is limited to this many coordinates in all. */
const MAX_TREE_NUMBERS = 32e6;

/** A smaller share of a scan is not worth a worker. */
const MIN_SHARD_NUMBERS = 20_000;

interface RouteEstimate extends Route {
  time: number;
}

function estimate(
  workload: Workload,
  index: CpuIndexKind,
  workers: number,
  simd: Simd,
): RouteEstimate {
  const { built, earlier } = workload;
  const split = index !== 'kdtree';
  const lanes = Math.max(1, workers);
  const cost = costOf(index, split ? { ...workload, rows: workload.rows / lanes } : workload, simd);
  const calls = 1 + earlier.calls;
  const queries = workload.queries + earlier.queries;
  let time =
    calls * cost.pass + (queries * cost.query) / (split || workload.queries < 64 ? 1 : lanes);
  const sameTeam =
    built?.workers === workers && (workers < 2 || (built.index !== 'kdtree') === split);
  // Workers share the lower levels of a tree.
  if (!sameTeam || built.index !== index) time += cost.build * (split ? 1 : 0.3 + 0.7 / lanes);
  if (workers > 0) time += calls * WORKER_ROUND_TRIP;
  if (workers > 0 && !sameTeam) time += WORKER_START + workerCopy(workload) * (split ? 1 : workers);
  return { index, simd, workers, time };
}

function workersFor(
  { rows, dimensions, built }: Workload,
  index: CpuIndexKind,
  available: number,
): number {
  // The number stays as it is while rows come and go, as a change would mean a rebuild.
  if (built?.index === index && built.workers > 0) return built.workers;
  const numbers = rows * dimensions;
  const useful = index === 'kdtree' ? MAX_TREE_NUMBERS / numbers : numbers / MIN_SHARD_NUMBERS;
  return Math.max(1, Math.min(available, Math.floor(useful)));
}

/** The places where an index may run: small jobs start no workers, and large ones leave this thread. */
function placements(workload: Workload, machine: Machine, index: CpuIndexKind): RouteEstimate[] {
  const needsWasm = index === 'codes' || index === 'sketch';
  const here = !needsWasm || machine.wasmHere;
  const away = machine.workers > 0 && (!needsWasm || machine.wasmInWorker);
  const { time } = estimate(
    { ...workload, earlier: { calls: 0, queries: 0 } },
    index,
    0,
    machine.simd,
  );
  const options: RouteEstimate[] = [];
  if (here && !(away && time > LARGE_JOB)) {
    options.push(estimate(workload, index, 0, machine.simd));
  }
  if (away && (!here || time > SMALL_JOB || workload.built?.workers)) {
    options.push(
      estimate(workload, index, workersFor(workload, index, machine.workers), machine.simd),
    );
  }
  return options;
}

function fastest(workload: Workload, machine: Machine, indexes: CpuIndexKind[]): RouteEstimate {
  return indexes
    .flatMap((index) => placements(workload, machine, index))
    .reduce((a, b) => (b.time < a.time ? b : a));
}

function scanKinds({ dimensions, p }: Workload): CpuIndexKind[] {
  if (dimensions > MAX_SIMD_DIMENSIONS) return ['direct'];
  const sketchable =
    dimensions >= SKETCH_DIMENSIONS[0] && dimensions <= SKETCH_DIMENSIONS[1] && p !== Infinity;
  return sketchable ? ['direct', 'codes', 'sketch'] : ['direct', 'codes'];
}

function gpuRoute({ rows, dimensions, queries, built }: Workload, machine: Machine): Route {
  const numbers = rows * dimensions;
  const useful = numbers * (queries + 50) > 1e9 ? Math.ceil(numbers / MIN_GPU_SHARD_NUMBERS) : 0;
  const wanted = (built?.index === 'webgpu' && built.workers) || useful;
  const workers = machine.gpuInWorker ? Math.min(wanted, MAX_GPU_WORKERS, machine.workers) : 0;
  return { index: 'webgpu', simd: machine.simd, workers };
}

interface RouteDecision {
  route: Route & { time?: number };
  /** Why not the GPU, and then why this route of the CPU's. */
  why: ReasonClause[];
  open?: boolean;
}

function decide(workload: Workload, machine: Machine): RouteDecision {
  const { backend, rows, dimensions } = workload;
  const tree = fastest(workload, machine, ['kdtree']);
  const scan = fastest(workload, machine, scanKinds(workload));
  if (backend !== 'auto') {
    const route = { webgpu: gpuRoute(workload, machine), kdtree: tree, scan }[backend];
    return { route, why: [clause('named', { backend })] };
  }
  const scanWins = tree.time > scan.time * CLEAR_FACTOR + CLEAR_MARGIN;
  const route = scanWins ? scan : tree;
  const prunes = treeVisits(workload) < rows * WELL_PRUNED;
  const cpu: ReasonClause = !scanWins
    ? clause('tree')
    : prunes
      ? clause('fewQueries')
      : clause('noPruning', { dimensions });
  if (!machine.gpu) return { route, why: [clause('noWebGpu'), cpu] };
  if (prunes) return { route, why: [clause('fewDimensions', { dimensions }), cpu] };
  const open = rows * dimensions >= MIN_GPU_NUMBERS && route.time >= TINY_JOB;
  return { route, why: [clause(open ? 'notLoaded' : 'smallJob'), cpu], open };
}

export function plan(workload: Workload, machine: Machine): Plan {
  const { route, why, open } = decide(workload, machine);
  const { index, simd, workers, time = 0 } = route;
  const missesSimd =
    machine.lost.wasm &&
    index !== decide(workload, { ...machine, wasmHere: true, wasmInWorker: true }).route.index;
  const { lost } = machine;
  if (lost.workers) why.push(clause('noWorkers', { detail: lost.workers }));
  if (missesSimd) why.push(clause('noWasm', { detail: lost.wasm!, second: !!lost.workers }));
  const backend = index === 'webgpu' || index === 'kdtree' ? index : 'scan';
  const share = workload.queries / (workload.queries + workload.earlier.queries);
  return {
    index,
    simd,
    workers,
    backend,
    ...explained(why),
    gpuCandidate: open
      ? { time: (time * share) / 1e6, gpu: gpuRoute(workload, machine), cpuReason: why.slice(1) }
      : undefined,
  };
}
