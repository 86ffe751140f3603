/** What a browser or Node offers for threads. Node's modules are reached with no import, which a bundler would follow. */

import type { Endpoint } from 'comlink';

interface NodePort {
  postMessage(message: unknown, transfer?: unknown[]): void;
  on(event: string, listener: (value: never) => void): void;
}

interface NodeModules {
  os: { availableParallelism(): number };
  worker_threads: {
    parentPort: NodePort | null;
    Worker: new (
      url: URL,
      options: { execArgv: string[] },
    ) => NodePort & { unref(): void; terminate(): unknown };
  };
}

/** More workers than this are limited by memory bandwidth, and by the thread that feeds them. */
export const MAX_WORKERS = 12;

export const hasWebWorkers = (): boolean =>
  typeof Worker !== 'undefined' && typeof location !== 'undefined';

export function nodeModule<Name extends keyof NodeModules>(
  name: Name,
): NodeModules[Name] | undefined {
  const { process } = globalThis as {
    process?: { getBuiltinModule?(name: Name): NodeModules[Name] };
  };
  return process?.getBuiltinModule?.(name);
}

/** How many workers can run at once. */
export function threadCount(): number {
  if (hasWebWorkers()) return navigator.hardwareConcurrency || 1;
  return nodeModule('os')?.availableParallelism() ?? 0;
}

/** Node hands a listener the message itself, where Comlink expects an event. Its listeners stay for good. */
export function endpointOf(port: NodePort): Endpoint {
  return {
    postMessage: (message, transfer) => port.postMessage(message, transfer),
    addEventListener: (_, listener) =>
      port.on('message', (data) => (listener as (event: object) => void)({ data })),
    removeEventListener() {},
  };
}
