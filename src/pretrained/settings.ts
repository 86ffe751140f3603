/** Carries what a page has set in the `env` of Transformers.js over to a worker, which has its own. */
import type { Library } from './model.js';

export interface Settings {
  /** What relative addresses start from. */
  base: string;
  env: object;
  wasm: object;
}

const COPIED = [
  'allowRemoteModels',
  'remoteHost',
  'remotePathTemplate',
  'allowLocalModels',
  'localModelPath',
  'useBrowserCache',
  'useWasmCache',
  'cacheKey',
  'logLevel',
];

const only = (from: Record<string, unknown>, names: string[]): object =>
  Object.fromEntries(names.filter((name) => name in from).map((name) => [name, from[name]]));

/** Nothing if the page has set a cache or a `fetch` of its own, as functions cannot be carried over. */
export function settingsOf({ env }: Library): Settings | undefined {
  // Its own is the page's `fetch`, bound.
  if (env.useCustomCache || env.fetch?.name.startsWith('bound ') === false) return undefined;
  const base = new Request('').url;
  const absolute = (path: string | URL): string => new URL(path, base).href;
  const { wasm } = env.backends.onnx;
  const paths = wasm.wasmPaths;
  const wasmPaths =
    typeof paths === 'object'
      ? Object.fromEntries(Object.entries(paths).map(([kind, path]) => [kind, absolute(path)]))
      : paths && absolute(paths);
  return {
    base,
    env: only(env, COPIED),
    wasm: { ...only(wasm, ['numThreads', 'wasmBinary']), wasmPaths },
  };
}

export function applySettings({ env }: Library, settings: Settings): void {
  Object.assign(env, settings.env);
  Object.assign(env.backends.onnx.wasm, settings.wasm);
}
