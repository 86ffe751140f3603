import scriptUrl from './worker.js?worker&url';

interface TrustedTypes {
  createPolicy(
    name: string,
    rules: { createScriptURL(url: string): string },
  ): { createScriptURL(url: string): string };
}

let policy: ReturnType<TrustedTypes['createPolicy']> | null | undefined;
let blobUrl: string | undefined;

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
export function spawn(): Worker {
  const url = new URL(scriptUrl, location.href);
  if (url.origin === self.origin) return new Worker(trusted(url.href), { type: 'module' });
  blobUrl ??= URL.createObjectURL(
    new Blob([`import ${JSON.stringify(url.href)};`], { type: 'text/javascript' }),
  );
  return new Worker(trusted(blobUrl), { type: 'module' });
}
