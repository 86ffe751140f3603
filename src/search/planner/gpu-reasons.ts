/** The clauses that open `backendReason` once a GPU has been looked at. */

/** Measured milliseconds a query. */
interface Times {
  cpu: number;
  gpu: number;
}

const milliseconds = (time: number): string => `${Number(time.toPrecision(2))} ms`;

const cpuTook = (time: number): string => `the CPU took ${milliseconds(time)} a query`;

export const GPU_REASON_TEXTS = {
  software: () => 'WebGPU has only a software adapter',
  failed: ({ detail }: { detail: string }) => `WebGPU failed (${detail})`,
  shortJob: ({ cpu }: Pick<Times, 'cpu'>) =>
    `The job was too short to wait for a GPU, as ${cpuTook(cpu)}`,
  /** Unless it is `exact`, the GPU's time is a lower bound. */
  trial: ({ cpu, gpu, exact }: Times & { exact: boolean }) =>
    `By a trial WebGPU would take ${exact ? '' : 'at least '}${milliseconds(gpu)} after an upload, where ${cpuTook(cpu)}`,
  shared: ({ cpu, gpu, share }: Times & { share: number }) =>
    `WebGPU answered ${Math.round(100 * share)}% of the queries: it took ${milliseconds(gpu)} and ${cpuTook(cpu)}`,
};
