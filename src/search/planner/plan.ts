/** The choice of backend, by a cost model: a pure function of the workload and the machine's abilities. */
import {
  clause,
  explained,
  type Explained,
  type ReasonClause,
} from '../../core/messages/reasons.js';
import type { BackendName, IndexKind, Simd } from '../types.js';
import {
  costOf,
  COPY_NUMBER,
  WASM_START,
  WORKER_ROUND_TRIP,
  WORKER_START,
  type CpuIndexKind,
  type Shape,
} from './costs.js';

export interface Route {
  index: IndexKind;
  simd: Simd;
  /** 0 to run on the calling thread. */
  workers: number;
  /** Whether the calling thread works beside them. */
  here?: boolean;
  /** Whether the threads share out the rows, and each sees every query. Otherwise each holds all rows. */
  split?: boolean;
}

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

/** Less work than this repays neither a trial nor a look for a GPU. In nanoseconds. */
const TINY_JOB = 5e6;

/** No GPU answers a call in less than this. In nanoseconds. */
const GPU_LATENCY = 0.1e6;

/** With fewer numbers in the rows, the CPU's own part of a GPU's query is most of a scan's. */
const MIN_GPU_NUMBERS = 1 << 17;

/** Each drives a device of its own, with a share of the rows to encode and rank. */
const MAX_GPU_WORKERS = 4;
const MIN_GPU_SHARD_NUMBERS = 4e6;

/** A call with less work than this starts no workers.  In nanoseconds. */
const LARGE_JOB = 120e6;

/** The scan must beat the tree by this factor, and by this many nanoseconds, to replace it. */
const CLEAR_FACTOR = 1.1;
const CLEAR_MARGIN = 0.2e6;

/** A tree that looks at less than this share of the rows beats a GPU that looks at all. */
const WELL_PRUNED = 0.03;

/** From this width on, a sketch finds the structure that a tree finds below it. Beyond the other, its matrices grow too large. */
const WIDE = 96;
const MAX_SKETCH_DIMENSIONS = 4096;

/** The SIMD kernels sum in 32 bits, with up to 2^15 per coordinate. */
const MAX_SIMD_DIMENSIONS = 65_000;

/** Each worker holds a whole tree, so their number is limited to this many coordinates in all. */
const MAX_TREE_NUMBERS = 32e6;

/** On few cores the calling thread takes a share of the rows, unless that is so long that a worker's start does not count. */
const FEW_CORES = 3;
const LONG_JOB = 10e9;

/** A tree's root is split in one step. Beyond this size, with 16 numbers more for each row, that would stall the page. */
const MAX_LOCAL_SPLIT = 64e6;

/** A smaller share of a scan is not worth a worker. */
const MIN_SHARD_NUMBERS = 20_000;

/** As float64, a larger tree would not fit the memory of its kernels. */
const MAX_TREE_SIZE = 200e6;

/** A row that a call passes over is seldom asked about only once, so an index is built if this many calls repay it. */
const EXPECTED_CALLS = 3;

interface RouteEstimate extends Route {
  time: number;
}

type Placement = Pick<Route, 'workers' | 'here' | 'split'>;

function estimate(workload: Workload, route: Route & { index: CpuIndexKind }): RouteEstimate {
  const { built, earlier, rows, dimensions } = workload;
  const { index, simd, workers, here, split } = route;
  const lanes = workers + Number(here || workers === 0);
  const parts = split ? lanes : 1;
  const [build, pass, query] = costOf(index, workload, simd, parts);
  const calls = EXPECTED_CALLS + earlier.calls;
  const queries = workload.queries + earlier.queries;
  const isBuilt =
    built?.index === index &&
    built.simd === simd &&
    !built.split === !split &&
    (built.workers === workers || (!split && (built.here || built.workers === 0)));
  let time = calls * pass + (queries * query * parts) / lanes;
  if (!isBuilt) {
    time += build + (simd === 'none' || (index === 'kdtree' && workload.tried) ? 0 : WASM_START);
  }
  if (workers > 0 && (split || !here)) time += calls * WORKER_ROUND_TRIP;
  if (workers > 0 && !(isBuilt && built.workers === workers)) {
    time += WORKER_START + (rows * dimensions * COPY_NUMBER * workers) / parts;
  }
  return { ...route, time };
}

/** A small job starts no workers, and a large one takes every core. */
function placements(
  workload: Workload,
  machine: Machine,
  index: CpuIndexKind,
  simd: Simd,
): Placement[] {
  const { rows, dimensions, queries, built } = workload;
  const runsHere = simd === 'none' || machine.wasmHere;
  const alone = runsHere ? [{ workers: 0 }] : [];
  if (machine.workers === 0 || !(simd === 'none' || machine.wasmInWorker)) return alone;
  const [build, pass, query] = costOf(index, workload, simd);
  const [isTree, numbers] = [index === 'kdtree', rows * dimensions];
  const canHere = runsHere && !(isTree && rows * (16 + dimensions) > MAX_LOCAL_SPLIT);
  // What workers would take over must outweigh the copies of the rows that they need.
  const shared = (isTree ? 0 : build) + pass + queries * query;
  const small = canHere && shared < LARGE_JOB + (isTree ? 0 : numbers * COPY_NUMBER);
  // The number stays as it is while rows come and go, as a change would mean a rebuild.
  const kept =
    built?.index === index && built.workers > 0
      ? [{ workers: built.workers, here: built.here, split: built.split }]
      : [];
  if (small || kept.length > 0) return [...kept, ...(small ? alone : [])];
  return (isTree ? [false, true] : [true]).map((split) => {
    const here = canHere && (!split || (machine.workers <= FEW_CORES && shared < LONG_JOB));
    const useful = split ? numbers / MIN_SHARD_NUMBERS : 1 + MAX_TREE_NUMBERS / numbers;
    const workers = Math.max(1, Math.min(machine.workers, Math.floor(useful))) - Number(here);
    return workers > 0 ? { workers, here, split } : { workers };
  });
}

function fastest(workload: Workload, machine: Machine, backend: 'kdtree' | 'scan'): RouteEstimate {
  const { rows, dimensions, p } = workload;
  const kinds: [CpuIndexKind, Simd][] = [];
  if (backend === 'kdtree' && rows * dimensions <= MAX_TREE_SIZE) {
    kinds.push(['kdtree', 'none'], ['kdtree', machine.simd]);
  } else kinds.push(['direct', 'none']);
  if (kinds.length === 1 && machine.simd !== 'none' && dimensions <= MAX_SIMD_DIMENSIONS) {
    kinds.push([workload.bits && p !== Infinity ? 'bits' : 'codes', machine.simd]);
    if (
      dimensions >= WIDE &&
      dimensions <= MAX_SKETCH_DIMENSIONS &&
      p !== Infinity &&
      !workload.bits
    ) {
      kinds.push(['sketch', machine.simd]);
    }
  }
  return kinds
    .flatMap(([index, simd]) =>
      placements(workload, machine, index, simd).map((where) =>
        estimate(workload, { index, simd, ...where }),
      ),
    )
    .reduce((a, b) => (b.time < a.time ? b : a));
}

function gpuRoute({ rows, dimensions, queries, built }: Workload, machine: Machine): Route {
  const numbers = rows * dimensions;
  const useful = numbers * (queries + 50) > 1e9 ? Math.ceil(numbers / MIN_GPU_SHARD_NUMBERS) : 0;
  const wanted = (built?.index === 'webgpu' && built.workers) || useful;
  const workers = machine.gpuInWorker ? Math.min(wanted, MAX_GPU_WORKERS, machine.workers) : 0;
  return { index: 'webgpu', simd: machine.simd, workers, split: true };
}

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
  const scanWins = tree.time > scan.time * CLEAR_FACTOR + CLEAR_MARGIN;
  const route = scanWins ? scan : tree;
  const prunes = !!tried && tried.visited < WELL_PRUNED;
  const cpu: ReasonClause = !scanWins
    ? clause('tree')
    : dimensions < WIDE && (prunes || !tried)
      ? clause('fewQueries')
      : clause('noPruning', { dimensions });
  if (!machine.gpu) return { route, why: [clause('noWebGpu'), cpu] };
  if (prunes) return { route, why: [clause('fewDimensions', { dimensions }), cpu] };
  const open =
    rows * dimensions >= MIN_GPU_NUMBERS &&
    route.time >=
      Math.max(
        scanWins && !workload.bits ? TINY_JOB : LARGE_JOB,
        GPU_LATENCY * workload.earlier.calls,
      );
  return { route, why: [clause(open ? 'notLoaded' : 'smallJob'), cpu], open };
}

/** A trial is worth its time if the tree could save more than that, by pruning nearly everything. */
function trialFor(workload: Workload, machine: Machine, time: number): Simd | undefined {
  const { backend, dimensions, tried } = workload;
  if (tried || !(backend === 'kdtree' || (backend === 'auto' && dimensions < WIDE))) {
    return undefined;
  }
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
