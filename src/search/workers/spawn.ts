import type { Endpoint } from 'comlink';
import { endpointOf, hasWebWorkers, nodeModule } from './platform.js';

export interface Thread {
  endpoint: Endpoint;
  terminate(): void;
}

export const FORBIDDEN = 'the page’s policy forbids workers';

interface TrustedTypes {
  createPolicy(
    name: string,
    rules: { createScriptURL(url: string): string },
  ): { createScriptURL(url: string): string };
}

let policy: ReturnType<TrustedTypes['createPolicy']> | null | undefined;
const blobUrls: Record<string, string> = {};

/** The policy only ever sees our own script's address. A page that forbids it may not need it. */
function trusted(url: string): string {
  try {
    const { trustedTypes } = globalThis as { trustedTypes?: TrustedTypes };
    if (policy === undefined) {
      policy = trustedTypes?.createPolicy('knn-classifier', { createScriptURL: (own) => own });
    }
  } catch {
    policy = null;
  }
  return policy?.createScriptURL(url) ?? url;
}

/**
 * A worker's script must be on the page's origin, so a script from a CDN is imported by a one-line
 * blob. A policy that forbids the worker shows as an exception, or as an `error` event later.
 */
function webWorker(scriptUrl: string): Worker {
  const url = new URL(scriptUrl, location.href);
  if (url.origin === self.origin) return new Worker(trusted(url.href), { type: 'module' });
  blobUrls[scriptUrl] ??= URL.createObjectURL(
    new Blob([`import ${JSON.stringify(url.href)};`], { type: 'text/javascript' }),
  );
  return new Worker(trusted(blobUrls[scriptUrl]), { type: 'module' });
}

/** A forbidden script and a missing one give the same bare event, but only the first is also a violation. */
function spawnInBrowser(scriptUrl: string, fail: (cause: string) => void): Thread {
  const listening = new AbortController();
  let forbidden = false;
  addEventListener(
    'securitypolicyviolation',
    ({ blockedURI }) => (forbidden ||= /^blob|knn-(fold-)?worker/.test(blockedURI)),
    { signal: listening.signal },
  );
  const worker = webWorker(scriptUrl);
  worker.addEventListener('message', () => listening.abort(), { once: true });
  worker.addEventListener('error', (event) => {
    event.preventDefault();
    setTimeout(() => {
      listening.abort();
      fail(event.message || (forbidden ? FORBIDDEN : 'the workers’ script did not load'));
    });
  });
  return { endpoint: worker, terminate: () => worker.terminate() };
}

/** It takes none of the process's flags, some of which apply only to a script that is given as text. */
function spawnInNode(scriptUrl: string, fail: (cause: string) => void): Thread {
  const worker = new (nodeModule('worker_threads')!.Worker)(new URL(scriptUrl), { execArgv: [] });
  worker.on('error', ({ message }: Error) => fail(message));
  // A listener would hold the process open, so this waits until they are on. During a call, the heartbeat timer does.
  queueMicrotask(() => worker.unref());
  return { endpoint: endpointOf(worker), terminate: () => void worker.terminate() };
}

/** `fail` hears why it could not start, or has died. */
export function spawn(scriptUrl: string, fail: (cause: string) => void): Thread {
  return (hasWebWorkers() ? spawnInBrowser : spawnInNode)(scriptUrl, fail);
}
