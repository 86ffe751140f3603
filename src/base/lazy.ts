/** Gives a module of the product, and fetches its code if this is the first use. */
import { knnError } from './error.js';

export type Lazy<Module> = () => Promise<Module>;

/**
 * Keeps a module once it has loaded, as even then `import()` waits for a task, which a call in a loop would feel.
 * A failure is a coded error and is not kept, so the next call fetches the code again.
 */
export function lazy<Module>(load: () => Promise<Module>): Lazy<Module> {
  let loaded: Module | undefined;
  return async () =>
    (loaded ??= await load().catch((cause: Error) => {
      throw Object.assign(knnError('codeNotLoaded', { detail: cause.message }), { cause });
    }));
}
