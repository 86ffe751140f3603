/** The ways to run a search, and which of them the costs say is the fastest. */
import type { BackendName, IndexKind, Simd } from '../types.js';
import {
  costOf,
  COPY_NUMBER,
  WASM_INSTANCE,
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

export interface Workload extends Shape {
  backend: BackendName | 'auto';
  queries: number;
  /** Calls and queries already answered on these rows. As many again are expected to follow. */
  earlier: { calls: number; queries: number };
  /** The route whose index is already built. */
  built?: Route;
  /** Set if WebAssembly is running already. */
  warm?: boolean;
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
  /** Why there are no workers, no WebAssembly SIMD or no memory for a tree, where that is a fault. */
  lost: { workers?: string; wasm?: string; tree?: string };
}

/** Each drives a device of its own, with a share of the rows to encode and rank. */
const MAX_GPU_WORKERS = 4;
const MIN_GPU_SHARD_NUMBERS = 4e6;

/** A call with less work than this starts no workers. In nanoseconds. */
export const LARGE_JOB = 120e6;

/** From this width on, a sketch finds the structure that a tree finds below it. Beyond the other, its matrices grow too large. */
export const WIDE = 96;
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

/** Rows are seldom searched only once, so an index is built if this many calls repay it. */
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
    const start = workload.warm ? WASM_INSTANCE : WASM_START;
    time += build + (simd === 'none' || (index === 'kdtree' && workload.tried) ? 0 : start);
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

export function fastest(
  workload: Workload,
  machine: Machine,
  backend: 'kdtree' | 'scan',
): RouteEstimate {
  const { dimensions, p, bits } = workload;
  const { simd } = machine;
  const isTree = backend === 'kdtree' && !machine.lost.tree;
  const kinds: [CpuIndexKind, Simd][] = [[isTree ? 'kdtree' : 'direct', 'none']];
  if (isTree) kinds.push(['kdtree', simd]);
  else if (simd !== 'none' && dimensions <= MAX_SIMD_DIMENSIONS) {
    const sketchable = dimensions >= WIDE && dimensions <= MAX_SKETCH_DIMENSIONS && p !== Infinity;
    kinds.push([bits && p !== Infinity ? 'bits' : 'codes', simd]);
    if (sketchable && !bits) kinds.push(['sketch', simd]);
  }
  return kinds
    .flatMap(([index, simd]) =>
      placements(workload, machine, index, simd).map((where) =>
        estimate(workload, { index, simd, ...where }),
      ),
    )
    .reduce((a, b) => (b.time < a.time ? b : a));
}

export function gpuRoute({ rows, dimensions, queries, built }: Workload, machine: Machine): Route {
  const numbers = rows * dimensions;
  const useful = numbers * (queries + 50) > 1e9 ? Math.ceil(numbers / MIN_GPU_SHARD_NUMBERS) : 0;
  const wanted = (built?.index === 'webgpu' && built.workers) || useful;
  const workers = machine.gpuInWorker ? Math.min(wanted, MAX_GPU_WORKERS, machine.workers) : 0;
  return { index: 'webgpu', simd: machine.simd, workers, split: true };
}
