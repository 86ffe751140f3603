/** Gives a module of the product, and fetches its code if this is the first use. */
import { knnError } from './error.js';
import { abortable } from './scheduling.js';

/** A call passes its `signal`, so that a stalled download does not keep it from being cancelled. */
export type Lazy<Module> = (signal?: AbortSignal) => Promise<Module>;

/**
 * Keeps a module once it has loaded, as even then `import()` waits for a task, which a call in a loop would feel.
 * A failure is a coded error and is not kept, so the next call fetches the code again.
 */
export function lazy<Module>(load: () => Promise<Module>): Lazy<Module> {
  let loaded: Module | undefined;
  const fail = (cause: Error): never => {
    throw Object.assign(knnError('codeNotLoaded', { detail: cause.message }), { cause });
  };
  return async (signal) => (loaded ??= await abortable(load().catch(fail), signal));
}
