/** Runs the native peers in BENCH_PYTHON, each on its fastest BLAS kernel. */
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { DATA, prepare, ROOT } from './datasets.js';
import { duration, table } from './report.js';

/** The jobs of `native.py` that spend their time in BLAS, and whose they are. */
const BLAS_JOBS = { faiss: 'FAISS', sklearn: 'scikit-learn' };

/** By peer, its trials, with the fastest first. */
const trials = new Map();

/** With no `coreType`, OpenBLAS chooses. What the shell says of the processor never reaches it. */
function run(script, args, coreType) {
  const env = { ...process.env, OPENBLAS_CORETYPE: coreType, OPENBLAS_L2_SIZE: undefined };
  return JSON.parse(
    execFileSync(process.env.BENCH_PYTHON, [join(ROOT, 'bench', script), ...args], { env }),
  );
}

/**
 * Times the peer on every kernel, once a run. OpenBLAS's own choice is only one of them, as it falls
 * back to SSE2 on a processor newer than itself. It chooses as it loads, so each trial is a process.
 */
function fastestCoreType(peer) {
  if (!trials.has(peer)) {
    const results = [undefined, ...run('kernels.py', [])].map((coreType) => ({
      coreType,
      ...run('kernels.py', [peer], coreType),
    }));
    results.sort((a, b) => a.time - b.time);
    trials.set(peer, results);
  }
  return trials.get(peer)[0].coreType;
}

/** Runs a script of this folder, and reads the JSON that it prints. `blasPeer` is the peer in it that uses BLAS. */
export function python(script, args, blasPeer) {
  return run(script, args, blasPeer && fastestCoreType(blasPeer));
}

/** Those of the native peers that have run. */
export const nativeVersions = new Set();

/** Nothing unless BENCH_PYTHON names a Python with the native peers. */
export function native(name, which, options) {
  if (!process.env.BENCH_PYTHON) return undefined;
  prepare(name);
  const args = [join(DATA, name), which, JSON.stringify(options)];
  const result = python('native.py', args, BLAS_JOBS[which]);
  nativeVersions.add(`${which} ${result.version}`);
  return result;
}

/** Prints what each peer that uses BLAS ran on, and the trials that chose it. */
export function reportKernels() {
  if (trials.size === 0) return;
  table(
    'The peers’ kernels',
    ['Peer', 'Ran on', 'The trial, by OPENBLAS_CORETYPE'],
    [...trials].map(([peer, results]) => [
      `${peer} ${results[0].build}`,
      results[0].blas,
      results.map(({ coreType = 'unset', time }) => `${coreType}: ${duration(time)}`).join('; '),
    ]),
  );
}
