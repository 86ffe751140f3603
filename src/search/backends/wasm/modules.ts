/** Fetches and compiles the WebAssembly modules, each once. */
import loaders from 'virtual:kernels';
import { backendError, type Simd } from '../../types.js';
import { IMPORTS, WasmArena } from './arena.js';
import { wasm } from './detect.js';

const modules = new Map<string, Promise<WebAssembly.Module>>();

async function load(name: string): Promise<WebAssembly.Module> {
  const { default: base64 } = await loaders[name]().catch((error: unknown) => {
    // It may be fetched again.
    modules.delete(name);
    throw error;
  });
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return WebAssembly.compile(bytes);
}

/** `scripts/kernels-plugin.ts` lists the modules. One with no use for relaxed SIMD has only a plain build. */
export async function openArena<Kernels>(name: string, simd: Simd): Promise<WasmArena<Kernels>> {
  try {
    const build = `${name}-${`${name}-${simd}` in loaders ? simd : 'plain'}`;
    if (!modules.has(build)) modules.set(build, load(build));
    const module = await modules.get(build)!;
    // `instantiate` would wait for a later task, which takes longer than a small job.
    const { exports } = new WebAssembly.Instance(module, IMPORTS);
    wasm.started = true;
    return new WasmArena(exports);
  } catch (error) {
    const forbidden = /Security Policy|CSP|unsafe-eval/.test(String(error));
    throw backendError(
      'wasm',
      forbidden
        ? 'the page’s policy forbids WebAssembly'
        : `WebAssembly could not start (${(error as Error).message})`,
    );
  }
}
