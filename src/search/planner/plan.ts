/** The choice of backend: a pure function of the workload's shape and the machine's abilities. */
import type { AdapterKind } from '../backends/webgpu/adapter.js';
import type { BackendName, FilterKind, Simd } from '../types.js';
import {
  costOf,
  treeVisits,
  WORKER_ROUND_TRIP,
  WORKER_START,
  workerCopy,
  type CpuFilter,
  type Shape,
} from './costs.js';

export interface Route {
  filter: FilterKind;
  simd: Simd;
  /** 0 to run on the calling thread. */
  workers: number;
}

export interface Plan extends Route {
  backend: BackendName;
  reason: string;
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
  gpu: AdapterKind | 'failed';
  /** Whether a worker can reach the same GPU. */
  gpuInWorker: boolean;
  simd: Simd;
  wasmHere: boolean;
  wasmInWorker: boolean;
  /** How many workers may be started. */
  workers: number;
  /** Whether workers would be available but for the page. */
  workersBlocked: boolean;
}

/** A workload that takes the CPU less than this would not repay a GPU's latency. In nanoseconds. */
const TINY_JOB = 5e6;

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

interface Estimate extends Route {
  time: number;
}

function estimate(workload: Workload, filter: CpuFilter, workers: number, simd: Simd): Estimate {
  const { built, earlier } = workload;
  const split = filter !== 'kdtree';
  const lanes = Math.max(1, workers);
  const cost = costOf(
    filter,
    split ? { ...workload, rows: workload.rows / lanes } : workload,
    simd,
  );
  const calls = 1 + earlier.calls;
  const queries = workload.queries + earlier.queries;
  let time =
    calls * cost.pass + (queries * cost.query) / (split || workload.queries < 64 ? 1 : lanes);
  const sameTeam =
    built?.workers === workers && (workers < 2 || (built.filter !== 'kdtree') === split);
  if (!sameTeam || built.filter !== filter) time += cost.build;
  if (workers > 0) time += calls * WORKER_ROUND_TRIP;
  if (workers > 0 && !sameTeam) time += WORKER_START + workerCopy(workload) * (split ? 1 : workers);
  return { filter, simd, workers, time };
}

function workersFor(
  { rows, dimensions, built }: Workload,
  filter: CpuFilter,
  available: number,
): number {
  // The number stays as it is while rows come and go, as a change would mean a rebuild.
  if (built?.filter === filter && built.workers > 0) return built.workers;
  const numbers = rows * dimensions;
  const useful = filter === 'kdtree' ? MAX_TREE_NUMBERS / numbers : numbers / MIN_SHARD_NUMBERS;
  return Math.max(1, Math.min(available, Math.floor(useful)));
}

/** The places where a filter may run: small jobs start no workers, and large ones leave this thread. */
function placements(workload: Workload, machine: Machine, filter: CpuFilter): Estimate[] {
  const needsWasm = filter === 'codes' || filter === 'sketch';
  const here = !needsWasm || machine.wasmHere;
  const away = machine.workers > 0 && (!needsWasm || machine.wasmInWorker);
  const { time } = estimate(
    { ...workload, earlier: { calls: 0, queries: 0 } },
    filter,
    0,
    machine.simd,
  );
  const options: Estimate[] = [];
  if (here && !(away && time > LARGE_JOB)) {
    options.push(estimate(workload, filter, 0, machine.simd));
  }
  if (away && (!here || time > SMALL_JOB || workload.built?.workers)) {
    options.push(
      estimate(workload, filter, workersFor(workload, filter, machine.workers), machine.simd),
    );
  }
  return options;
}

function fastest(workload: Workload, machine: Machine, filters: CpuFilter[]): Estimate {
  return filters
    .flatMap((filter) => placements(workload, machine, filter))
    .reduce((a, b) => (b.time < a.time ? b : a));
}

function scanFilters({ dimensions, p }: Workload): CpuFilter[] {
  if (dimensions > MAX_SIMD_DIMENSIONS) return ['direct'];
  const sketchable =
    dimensions >= SKETCH_DIMENSIONS[0] && dimensions <= SKETCH_DIMENSIONS[1] && p !== Infinity;
  return sketchable ? ['direct', 'codes', 'sketch'] : ['direct', 'codes'];
}

const NO_GPU = {
  none: 'WebGPU is not available',
  software: 'WebGPU has only a software adapter',
  failed: 'WebGPU failed',
};

function decide(workload: Workload, machine: Machine): [Route, string] {
  const tree = fastest(workload, machine, ['kdtree']);
  const scan = fastest(workload, machine, scanFilters(workload));
  const large = workload.rows * workload.dimensions * (workload.queries + 50) > 1e9;
  const inWorker =
    workload.built?.filter === 'webgpu' ? workload.built.workers > 0 || large : large;
  const gpu: Route = {
    filter: 'webgpu',
    simd: machine.simd,
    workers: Number(inWorker && machine.gpuInWorker && machine.workers > 0),
  };
  if (workload.backend !== 'auto') {
    return [
      { webgpu: gpu, kdtree: tree, scan }[workload.backend],
      `The ${workload.backend} backend was asked for by name`,
    ];
  }

  const scanWins = tree.time > scan.time * CLEAR_FACTOR + CLEAR_MARGIN;
  const cpu = scanWins ? scan : tree;
  const prunes = treeVisits(workload) < workload.rows * WELL_PRUNED;
  if (machine.gpu !== 'hardware') {
    const why = prunes
      ? 'a scan is faster than building a KD-tree for so few queries'
      : `a KD-tree cannot prune enough in ${workload.dimensions} dimensions`;
    return [cpu, `${NO_GPU[machine.gpu]}, ${scanWins ? `and ${why}` : 'so the KD-tree answers'}`];
  }
  if (prunes && !scanWins) {
    return [tree, `In ${workload.dimensions} dimensions a KD-tree is faster than the GPU`];
  }
  if (workload.built?.filter !== 'webgpu' && cpu.time < TINY_JOB) {
    return [cpu, 'The job is so small that the CPU is faster than the GPU'];
  }
  return [gpu, 'WebGPU has a hardware adapter'];
}

export function plan(workload: Workload, machine: Machine): Plan {
  const [{ filter, simd, workers }, why] = decide(workload, machine);
  const backend = filter === 'webgpu' || filter === 'kdtree' ? filter : 'scan';
  const lostSimd =
    !(machine.wasmHere && machine.wasmInWorker) &&
    filter !== decide(workload, { ...machine, wasmHere: true, wasmInWorker: true })[0].filter;
  const losses = [machine.workersBlocked && 'workers', lostSimd && 'WebAssembly SIMD'].filter(
    Boolean,
  );
  const note =
    losses.length > 0
      ? `; it is slower because this page's policy or this browser does not allow ${losses.join(' or ')}`
      : '';
  return { filter, simd, workers, backend, reason: `${why}${note}.` };
}
